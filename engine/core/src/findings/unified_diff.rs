//! A patch as the unified diff that `patch -p0` and `git apply -p0` read.

use std::{
    ffi::OsStr,
    path::{Component, Path},
};

use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

use super::Patch;
use crate::files::{real_path, with_slashes};

const CONTEXT_LINES: usize = 3;

/// The way from `folder` to `file`, with `/` between its steps. Both are absolute. `None` if they
/// have no root in common, as on two of Windows's drives.
fn relative(folder: &Path, file: &Path) -> Option<Vec<u8>> {
    let pairs = folder.components().zip(file.components());
    let shared = pairs.take_while(|(own, other)| own == other).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let steps = up.chain(file.components().skip(shared)).map(Component::as_os_str);
    (shared > 0).then(|| steps.map(OsStr::as_encoded_bytes).collect::<Vec<_>>().join(&b'/'))
}

/// A name as a diff's header gives it. A tab marks the end of one with spaces, and one with
/// stranger characters is quoted as in C.
fn in_header(name: &[u8]) -> Vec<u8> {
    let is_strange = |byte: &u8| byte.is_ascii_control() || matches!(byte, b'"' | b'\\');
    if name.iter().any(is_strange) || name.trim_ascii() != name {
        let escaped = name.iter().flat_map(|byte| {
            if is_strange(byte) { format!("\\{byte:03o}").into_bytes() } else { vec![*byte] }
        });
        return [b'"'].into_iter().chain(escaped).chain([b'"']).collect();
    }
    [name, if name.contains(&b' ') { b"\t" } else { b"" }].concat()
}

impl Patch {
    /// The file's path from the current folder. A link is followed, as `patch` refuses one.
    fn label_bytes(&self) -> Vec<u8> {
        if let Some(name) = self.name.as_ref().filter(|_| !self.is_on_disk) {
            return name.as_bytes().to_vec();
        }
        let path = &self.file.path;
        let from_here = || relative(&real_path(".").ok()?, &real_path(path).ok()?);
        from_here().unwrap_or_else(|| with_slashes(path).into_bytes())
    }

    /// What to call the file in a message.
    pub fn label(&self) -> String {
        String::from_utf8_lossy(&self.label_bytes()).into_owned()
    }

    /// Writes the diff in the file's own encoding and line ends.
    pub fn unified(&self) -> Vec<u8> {
        let patched = self.patched();
        let [old, new] = [&self.file.bytes, &patched]
            .map(|bytes| bytes.split_inclusive(|byte| *byte == b'\n').collect::<Vec<_>>());
        let name = in_header(&self.label_bytes());
        let mut diff = [b"--- ", &name[..], b"\n+++ ", &name[..], b"\n"].concat();
        for hunk in group_diff_ops(capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT_LINES)
        {
            diff.extend(format!("{}\n", similar::udiff::UnifiedHunkHeader::new(&hunk)).bytes());
            for (tag, before, after) in hunk.iter().map(similar::DiffOp::as_tag_tuple) {
                let (mark, added) =
                    if tag == DiffTag::Equal { (b' ', 0..0) } else { (b'-', after) };
                let removed = old[before].iter().map(|line| (mark, line));
                for (mark, line) in removed.chain(new[added].iter().map(|line| (b'+', line))) {
                    diff.push(mark);
                    diff.extend(*line);
                    if !line.ends_with(b"\n") {
                        diff.extend(b"\n\\ No newline at end of file\n");
                    }
                }
            }
        }
        diff
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_from_the_current_folder_wherever_it_lies() {
        let from_game = |file| relative(Path::new("/home/game"), Path::new(file)).unwrap();
        assert_eq!(from_game("/home/game/world/a.lua"), b"world/a.lua");
        assert_eq!(from_game("/home/game2/world/a.lua"), b"../game2/world/a.lua");
        assert_eq!(from_game("/a.lua"), b"../../a.lua");
    }

    #[test]
    fn a_header_marks_the_end_of_a_name_with_spaces_and_quotes_a_strange_one() {
        assert_eq!(in_header("café.lua".as_bytes()), "café.lua".as_bytes());
        assert_eq!(in_header(b"my world/a.lua"), b"my world/a.lua\t");
        assert_eq!(in_header(b"a\"\n.lua"), br#""a\042\012.lua""#);
    }
}
