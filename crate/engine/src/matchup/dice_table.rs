use crate::dice::Rng;

const GUIDE_CELLS: usize = 256;

/// Stands in for any number of dice with one draw and one look-up.
#[derive(Clone, Debug)]
pub(super) struct DiceTable {
    /// Each value, with the chance of it or an earlier one.
    rows: Vec<(u32, f64)>,
    /// The first row that each 256th of the chances can reach.
    guide: Box<[u32; GUIDE_CELLS]>,
}

impl DiceTable {
    /// The chances add up to 1.
    pub fn new(outcomes: &[(u32, f64)]) -> DiceTable {
        let mut rows = outcomes.to_vec();
        let mut so_far = 0.0;
        for (_, chance) in &mut rows {
            so_far += *chance;
            *chance = so_far;
        }
        // Rounding may leave the total short of 1.
        rows.push((rows.last().map_or(0, |row| row.0), f64::INFINITY));
        let mut guide = Box::new([0; GUIDE_CELLS]);
        let mut row = 0;
        for (cell, first_row) in guide.iter_mut().enumerate() {
            while rows[row].1 <= cell as f64 / GUIDE_CELLS as f64 {
                row += 1;
            }
            *first_row = row as u32;
        }
        DiceTable { rows, guide }
    }

    /// The value that lies `fraction` of the way through the chances.
    #[inline]
    pub fn at(&self, fraction: f64) -> u32 {
        let cell = ((fraction * GUIDE_CELLS as f64) as u32 as usize).min(GUIDE_CELLS - 1);
        let mut row = self.guide[cell] as usize;
        while self.rows[row].1 <= fraction {
            row += 1;
        }
        self.rows[row].0
    }

    #[inline]
    pub fn roll(&self, rng: &mut Rng) -> u32 {
        self.at(rng.fraction())
    }
}
