//! Checks a binary before the runtime sees it, since the runtime follows its offsets without checking them.

use ascend_build::origin::PREFIX;
use std::ffi::CStr;

const HEADER: usize = 64;
const SECTION_HEADER: usize = 64;
const SYMBOL: usize = 24;

const SYMBOL_TABLE: usize = 2;
/// A section of this type takes no room in the file.
const NO_BITS: usize = 8;
const GLOBAL_FUNCTION: usize = 0x12;
const OBJECT: usize = 1;
/// x86-64 and aarch64.
const HOST_MACHINES: [usize; 2] = [62, 183];

/// A little-endian field of a record that is long enough.
fn field(record: &[u8], offset: usize, size: usize) -> usize {
    record[offset..offset + size].iter().rfold(0, |value, byte| value << 8 | usize::from(*byte))
}

fn part(bytes: &[u8], offset: usize, size: usize) -> Option<&[u8]> {
    bytes.get(offset..)?.get(..size)
}

fn string(table: &[u8], offset: usize) -> Option<&CStr> {
    CStr::from_bytes_until_nul(table.get(offset..)?).ok()
}

struct Section<'a> {
    name: usize,
    kind: usize,
    address: usize,
    size: usize,
    link: usize,
    entry_size: usize,
    bytes: &'a [u8],
}

impl<'a> Section<'a> {
    fn read(image: &'a [u8], header: &[u8]) -> Option<Self> {
        let [name, kind, link] = [0, 4, 40].map(|offset| field(header, offset, 4));
        let [address, offset, size, entry_size] = [16, 24, 32, 56].map(|offset| field(header, offset, 8));
        let bytes = part(image, offset, if kind == NO_BITS { 0 } else { size })?;
        Some(Self { name, kind, address, size, link, entry_size, bytes })
    }

    fn holds(&self, address: usize, size: usize) -> bool {
        address
            .checked_sub(self.address)
            .and_then(|start| start.checked_add(size))
            .is_some_and(|end| end <= self.size)
    }
}

/// The names of its global functions and the mark of its origin, or what is wrong with it.
pub fn symbols(image: &[u8]) -> Result<Vec<String>, String> {
    if image.is_empty() {
        return Err("it is empty".into());
    }
    if !image.starts_with(&b"\x7fELF"[..image.len().min(4)]) {
        return Err("it is not an ELF file".into());
    }
    let truncated =
        |what: &str| format!("it is truncated or damaged: its {} bytes end before {what}", image.len());
    let header = image.get(..HEADER).ok_or_else(|| truncated("the header does"))?;
    if header[4..6] != [2, 1] {
        return Err("it is not a 64-bit little-endian ELF file".into());
    }
    if HOST_MACHINES.contains(&field(header, 18, 2)) {
        return Err(
            "it is code for a CPU. A device binary is compiled with --cce-aicore-only, and linked with \
                    `ld.lld -m aicorelinux`"
                .into(),
        );
    }
    let table = part(image, field(header, 40, 8), field(header, 60, 2) * SECTION_HEADER);
    let table = table.ok_or_else(|| truncated("the table of sections does"))?;
    let sections: Option<Vec<_>> =
        table.chunks(SECTION_HEADER).map(|header| Section::read(image, header)).collect();
    let sections = sections.ok_or_else(|| truncated("a section does"))?;

    let named = sections.get(field(header, 62, 2)).is_some_and(|names| {
        sections
            .iter()
            .all(|section| string(names.bytes, section.name).is_some() && section.link < sections.len())
    });
    if !named || field(header, 58, 2) != SECTION_HEADER {
        return Err("it is damaged: its table of sections is invalid".into());
    }
    let mut kernels = Vec::new();
    for table in sections.iter().filter(|section| section.kind == SYMBOL_TABLE) {
        kernels.extend(functions(table, &sections).ok_or("it is damaged: its table of symbols is invalid")?);
    }
    if kernels.iter().all(|name| name.starts_with(PREFIX)) {
        return Err("it has no kernel, or its symbols were stripped".into());
    }
    Ok(kernels)
}

fn functions(table: &Section<'_>, sections: &[Section<'_>]) -> Option<Vec<String>> {
    (table.entry_size == SYMBOL).then_some(())?;
    let mut functions = Vec::new();
    for symbol in table.bytes.chunks_exact(SYMBOL) {
        let name = string(sections[table.link].bytes, field(symbol, 0, 4))?;
        let (kind, index, size) = (field(symbol, 4, 1), field(symbol, 6, 2), field(symbol, 16, 8));
        // The runtime writes to some variables, in its copy of the file. Section 0 is for undefined symbols.
        let home = sections.get(index).filter(|_| kind & 0xF == OBJECT && index != 0 && size != 0);
        home.is_none_or(|section| section.holds(field(symbol, 8, 8), size)).then_some(())?;
        if kind == GLOBAL_FUNCTION && index != 0 || name.to_bytes().starts_with(PREFIX.as_bytes()) {
            functions.push(name.to_string_lossy().into_owned());
        }
    }
    Some(functions)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STRINGS: usize = 64;
    const SYMBOLS: usize = 72;
    const SECTIONS: usize = SYMBOLS + 2 * SYMBOL;

    /// A function `k`, and a variable that fills the string table. `change` is an offset, a size and a value.
    fn image(change: (usize, usize, usize)) -> Vec<u8> {
        let mut image = vec![0; SECTIONS + 3 * SECTION_HEADER];
        image[..6].copy_from_slice(b"\x7fELF\x02\x01");
        image[STRINGS + 1] = b'k';
        let (strings, symbols, variable) = (SECTIONS + 64, SECTIONS + 128, SYMBOLS + SYMBOL);
        for (offset, size, value) in [
            [(40, 8, SECTIONS), (58, 2, 64), (60, 2, 3), (62, 2, 1)].as_slice(),
            &[(strings + 4, 4, 3), (strings + 24, 8, STRINGS), (strings + 32, 8, 8)],
            &[(symbols + 4, 4, 2), (symbols + 24, 8, SYMBOLS), (symbols + 32, 8, 48), (symbols + 40, 4, 1)],
            &[(symbols + 56, 8, 24), (SYMBOLS, 4, 1), (SYMBOLS + 4, 1, 0x12), (SYMBOLS + 6, 2, 1)],
            &[(variable + 4, 1, 0x11), (variable + 6, 2, 1), (variable + 16, 8, 8), change],
        ]
        .concat()
        {
            image[offset..offset + size].copy_from_slice(&value.to_le_bytes()[..size]);
        }
        image
    }

    #[test]
    fn every_offset_must_stay_inside() {
        assert_eq!(symbols(&image((0, 0, 0))).unwrap(), ["k"]);
        for (change, problem) in [
            ((4, 1, 1), "64-bit"),
            ((18, 2, 183), "for a CPU"),
            ((40, 8, usize::MAX), "table of sections does"),
            ((62, 2, 3), "table of sections is invalid"),
            ((SECTIONS + 64, 4, 8), "table of sections is invalid"),
            ((SECTIONS + 64 + 32, 8, usize::MAX), "a section does"),
            ((SECTIONS + 128 + 40, 4, 3), "table of sections is invalid"),
            ((SYMBOLS, 4, 8), "table of symbols"),
            ((SYMBOLS + SYMBOL + 8, 8, 1), "table of symbols"),
            ((SYMBOLS + 4, 1, 2), "no kernel"),
        ] {
            let error = symbols(&image(change)).unwrap_err();
            assert!(error.contains(problem), "{change:?}: {error}");
        }
    }

    #[test]
    fn no_prefix_is_accepted_and_no_damage_panics() {
        let whole = image((0, 0, 0));
        for at in 1..whole.len() {
            assert!(symbols(&whole[..at]).unwrap_err().contains("truncated"), "{at}");
            let _ = symbols(&image((at, 1, 0xFF)));
        }
    }
}
