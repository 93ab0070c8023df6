//! Whether a path is in the workspace, judged from its text alone.

/// Stands in a word for text that only running the command would give.
pub const UNKNOWN: &str = "\0";

pub struct Workspace {
    /// The names that it goes by, such as its path and its real path.
    roots: Vec<String>,
    pub(crate) home: String,
    pub(crate) temp: String,
}

impl Workspace {
    /// Commands start in the first of `roots`.
    pub fn new(roots: &[impl AsRef<str>], home: &str, temp: &str) -> Self {
        Self {
            roots: roots.iter().map(|root| resolve("/", root.as_ref())).collect(),
            home: home.into(),
            temp: temp.into(),
        }
    }

    pub(crate) fn root(&self) -> &str {
        self.roots.first().map_or(UNKNOWN, String::as_str)
    }

    /// Whether a resolved `path` is, or may turn out to be, in the workspace.
    pub(crate) fn may_hold(&self, path: &str) -> bool {
        let wildcard = path.find(['\0', '*', '?', '[', '{']);
        self.roots.iter().any(|root| path.starts_with(root) || wildcard.is_some_and(|at| root.starts_with(&path[..at])))
    }

    pub(crate) fn is_below(&self, path: &str) -> bool {
        self.roots.iter().any(|root| root.starts_with(path))
    }
}

/// An absolute path with no `.` or `..` that ends in `/`. `C:\Shop` becomes `/c/shop/`.
pub fn resolve(directory: &str, path: &str) -> String {
    let mut path = match path.as_bytes() {
        [drive, b':', ..] if drive.is_ascii_alphabetic() => format!("/{}/{}", *drive as char, &path[2..]),
        [b'/' | b'\\' | 0, ..] => path.into(),
        _ => format!("{directory}/{path}"),
    }
    .replace('\\', "/");
    if path.starts_with(UNKNOWN) {
        return UNKNOWN.into();
    }
    if matches!(path.as_bytes(), [b'/', drive, b'/', ..] if drive.is_ascii_alphabetic()) {
        path = path.to_lowercase();
    }
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    parts.iter().fold("/".into(), |path, part| path + part + "/")
}
