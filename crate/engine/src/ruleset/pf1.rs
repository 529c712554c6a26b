//! Pathfinder, first edition.

use super::{RuleSet, dnd35};

pub(super) const RULES: RuleSet = RuleSet { name: "pf1", minimum_is_nonlethal: true, ..dnd35::RULES };
