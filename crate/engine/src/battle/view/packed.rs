//! The units in a form that reaches JavaScript several times as fast as their JSON. `engine/units.js` unpacks it.

use std::mem::take;

use super::*;

/// How far back a like unit is looked for. Those of one muster lie together.
const REMEMBERED: usize = 48;

#[derive(Default)]
pub struct PackedUnits {
    /// Units without their numbers. Few of them differ.
    pub patterns: Vec<UnitView>,
    /// For each unit, the place of its pattern, and then the numbers that the pattern lacks.
    pub numbers: Vec<i32>,
}

impl Battle {
    /// In the order of `units`.
    pub fn packed_units(&self) -> PackedUnits {
        let mut packed = PackedUnits::default();
        for (id, unit) in self.all_units() {
            let mut view = self.unit_view_called(id, self.unit_label(id).to_owned());
            view.id = UnitId::default();
            let counts = [
                unit.number,
                id.index() as u32 + 1,
                take(&mut view.in_ranks),
                take(&mut view.dead),
                take(&mut view.fled),
                take(&mut view.wounded),
                take(&mut view.lost),
                take(&mut view.target).map_or(0, |target| target.index() as u32 + 1),
            ];
            let place = [take(&mut view.x), take(&mut view.y), take(&mut view.facing)];
            let pattern = place_of(view, &mut packed.patterns);
            packed.numbers.push(pattern as i32);
            packed.numbers.extend(counts.map(|count| count as i32));
            packed.numbers.extend(place);
        }
        packed
    }
}

fn place_of(pattern: UnitView, patterns: &mut Vec<UnitView>) -> usize {
    (0..patterns.len()).rev().take(REMEMBERED).find(|&place| patterns[place] == pattern).unwrap_or_else(|| {
        patterns.push(pattern);
        patterns.len() - 1
    })
}
