// The package ships no types.
declare module "@foundryvtt/foundryvtt-cli" {
  export function compilePack(sourceDir: string, packDir: string): Promise<void>;
  export function extractPack(packDir: string, outDir: string): Promise<void>;
}
