// biome-ignore-all lint/suspicious/noExplicitAny: The table builds these objects at run time.
// A game system reaches the table through the page's globals, as it does in Foundry.
declare const ChatMessage: any;
declare const CONFIG: any;
declare const foundry: any;
declare const game: any;
declare const Hooks: any;
declare const Roll: any;
