//! Which tools the guard looks at, and which of their arguments.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    Bash,
    PowerShell,
}

pub enum Call<'a> {
    Shell {
        shell: Shell,
        command: &'a str,
        workdir: Option<&'a str>,
    },
    /// Another plugin's tool for changing files.
    Editor {
        name: &'a str,
        path: Option<&'a str>,
    },
}

impl<'a> Call<'a> {
    pub const TOOLS: [&'static str; 4] = ["bash", "pwsh", "str_replace_editor", "apply_patch"];

    /// `None` for a call that cannot write. `argument` gives a string argument by its name.
    pub fn of(tool: &'a str, argument: impl Fn(&str) -> Option<&'a str>) -> Option<Self> {
        let shell = |shell| Some(Self::Shell { shell, command: argument("command")?, workdir: argument("workdir") });
        match tool {
            "bash" => shell(Shell::Bash),
            "pwsh" => shell(Shell::PowerShell),
            "str_replace_editor" if argument("command") == Some("view") => None,
            "str_replace_editor" => Some(Self::Editor { name: tool, path: argument("path") }),
            "apply_patch" => Some(Self::Editor { name: tool, path: None }),
            _ => None,
        }
    }
}
