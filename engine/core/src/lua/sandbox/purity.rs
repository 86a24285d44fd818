//! Tells from a function's bytecode whether it can change anything that outlives it.

const HEADER_BYTES: usize = 12;
const OPCODE_MASK: u32 = 0x3F;
const GETUPVAL: u32 = 4;
const SETGLOBAL: u32 = 7;
const SETUPVAL: u32 = 8;
const SETTABLE: u32 = 9;

/// What code may change, least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Writes {
    #[default]
    Nothing,
    Globals,
    /// Of any table.
    Fields,
    /// The locals of the functions around it too.
    Anything,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Effects {
    pub writes: Writes,
    pub reads_outer_locals: bool,
}

impl Effects {
    /// Errs on the side of more. What the function calls is judged when it is called.
    pub fn of(dump: &[u8]) -> Self {
        let of_instruction = |&word| match u32::from_ne_bytes(word) & OPCODE_MASK {
            GETUPVAL => Self { reads_outer_locals: true, ..Self::default() },
            SETGLOBAL => Self::writing(Writes::Globals),
            SETTABLE => Self::writing(Writes::Fields),
            SETUPVAL => Self::writing(Writes::Anything),
            _ => Self::default(),
        };
        instructions(dump).map_or(Self::writing(Writes::Anything), |code| {
            code.iter().map(of_instruction).fold(Self::default(), Self::and)
        })
    }

    fn writing(writes: Writes) -> Self {
        Self { writes, reads_outer_locals: false }
    }

    pub fn and(self, other: Self) -> Self {
        let reads_outer_locals = self.reads_outer_locals || other.reads_outer_locals;
        match self.writes.max(other.writes) {
            // The table may be one that only such a local holds.
            Writes::Fields if reads_outer_locals => Self::writing(Writes::Anything),
            writes => Self { writes, reads_outer_locals },
        }
    }
}

fn instructions(dump: &[u8]) -> Option<&[[u8; 4]]> {
    let (name_length, rest) = dump.get(HEADER_BYTES..)?.split_first_chunk()?;
    // After the name come two line numbers and four counts of a byte each.
    let (count, code) = rest.get(usize::from_ne_bytes(*name_length) + 12..)?.split_first_chunk()?;
    code.as_chunks().0.get(..usize::try_from(u32::from_ne_bytes(*count)).ok()?)
}
