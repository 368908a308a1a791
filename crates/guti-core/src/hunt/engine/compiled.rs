//! A hunt compiled for one instruction set.

use super::inputs::PointInputs;
use super::tables::Tables;
use crate::engine::tier::Variant;
use crate::hunt::rules::Rules;
use crate::hunt::rules::needs::Needs;
use crate::simd::Instructions;

pub struct Hunt {
    pub rules: Rules,
    pub needs: Needs,
    pub tables: Tables,
    pub inputs: PointInputs,
    pub variant: Variant,
}

impl Hunt {
    pub fn new(rules: &Rules, instructions: Instructions) -> Hunt {
        let needs = rules.needs();
        let variant = Variant { instructions, basic: !needs.general_engine };
        Hunt {
            rules: rules.clone(),
            needs,
            tables: Tables::new(rules),
            inputs: PointInputs::new(rules),
            variant,
        }
    }
}
