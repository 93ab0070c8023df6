//! Finds the calls that change files in code that is given to an interpreter on the command line or its input.

use std::collections::HashMap;

use tree_sitter::Node;

use crate::{
    Effect, Shell,
    inspector::{Inspector, Verdict},
    limits::MAX_NESTING,
    listed,
    tree::{self, children},
    workspace::UNKNOWN,
};

#[derive(Clone, Copy)]
pub enum Dialect {
    Python,
    /// Also for Perl, Ruby and PHP, whose calls with parentheses read the same.
    JavaScript,
}

/// Longer than any path, so that values made of values stay small.
const MAX_VALUE_BYTES: usize = 4096;

pub fn inspect(inspector: &mut Inspector, dialect: Dialect, code: &str) -> Verdict {
    let grammar = match dialect {
        Dialect::Python => tree_sitter_python::LANGUAGE,
        Dialect::JavaScript => tree_sitter_javascript::LANGUAGE,
    };
    let Some(tree) = tree::parse(grammar.into(), code) else { return inspector.flag(Effect::Unknown, code) };
    let mut script = Script { code, values: HashMap::new(), temporary: inspector.temporary_file() };
    for node in tree::descendants(tree.root_node()) {
        let field = |names: [&str; 2]| names.iter().find_map(|name| node.child_by_field_name(name));
        if listed("assignment assignment_expression variable_declarator", node.kind())
            && let (Some(name), Some(value)) = (field(["left", "name"]), field(["right", "value"]))
        {
            script.values.insert(script.source(name), script.value(value, 0));
        } else if let Some(call) = script.call(node) {
            script.judge(inspector, &call, script.source(node))?;
        }
    }
    Ok(())
}

struct Script<'c> {
    code: &'c str,
    /// What each variable was last given.
    values: HashMap<&'c str, String>,
    temporary: String,
}

struct Call<'c> {
    name: &'c str,
    receiver: Option<Node<'c>>,
    arguments: Vec<Node<'c>>,
}

impl<'c> Script<'c> {
    fn source(&self, node: Node) -> &'c str {
        tree::source(self.code, node)
    }

    fn call(&self, node: Node<'c>) -> Option<Call<'c>> {
        let callee = node.child_by_field_name("function")?;
        let member = ["attribute", "property"].iter().find_map(|field| callee.child_by_field_name(field));
        Some(Call {
            name: self.source(member.unwrap_or(callee)),
            receiver: callee.child_by_field_name("object"),
            arguments: children(node.child_by_field_name("arguments")?),
        })
    }

    /// The string or path that an expression gives, as far as its text tells.
    fn value(&self, node: Node<'c>, depth: usize) -> String {
        if depth > MAX_NESTING {
            return UNKNOWN.into();
        }
        let joined = |nodes: &[Node<'c>], separator| {
            Vec::from_iter(nodes.iter().map(|node| self.value(*node, depth + 1))).join(separator)
        };
        let operator = node.child_by_field_name("operator").map(|operator| self.source(operator));
        let value = match (node.kind(), self.call(node)) {
            ("string_content" | "string_fragment", _) => self.source(node).into(),
            ("string_start" | "string_end", _) => String::new(),
            ("escape_sequence", _) => self.source(node).trim_start_matches('\\').into(),
            ("string" | "template_string" | "interpolation" | "template_substitution", _) => {
                joined(&children(node), "")
            }
            ("list" | "array", _) => joined(&children(node), " "),
            ("identifier", _) => self.values.get(self.source(node)).map_or(UNKNOWN, String::as_str).into(),
            _ if operator == Some("+") => joined(&children(node), ""),
            _ if operator == Some("/") => joined(&children(node), "/"),
            (_, Some(call)) if listed("Path join resolve str", call.name) && !call.arguments.is_empty() => {
                joined(&call.arguments, "/")
            }
            (_, Some(call)) if listed("tmpdir gettempdir mkdtemp mktemp", call.name) => self.temporary.clone(),
            _ => UNKNOWN.into(),
        };
        if value.len() > MAX_VALUE_BYTES { UNKNOWN.into() } else { value }
    }

    fn judge(&self, inspector: &mut Inspector, call: &Call<'c>, part: &str) -> Verdict {
        let value = |node: Option<Node<'c>>| node.map_or_else(|| UNKNOWN.into(), |node| self.value(node, 0));
        let argument = |index: usize| value(call.arguments.get(index).copied());
        let keyword = |name: &str| {
            let has_name = |node: &&Node| node.child_by_field_name("name").is_some_and(|key| self.source(key) == name);
            call.arguments.iter().find(has_name).map(|node| value(node.child_by_field_name("value")))
        };
        let receiver = call.receiver.map_or("", |receiver| self.source(receiver));
        let writes = |path: String| inspector.flag_paths(Effect::Content, part, [path]);
        let is_module =
            listed("os shutil File FileUtils Deno fs fsp fs.promises", receiver) || receiver.starts_with("require(");
        match call.name {
            "open" | "openSync" | "fopen" => {
                let (first, second) = (argument(0), argument(1));
                if let Some(path) = second.strip_prefix('>') {
                    // Perl has the handle first, then the mode and the path in one argument or two.
                    let path = path.trim_start_matches('>').trim();
                    writes(if path.is_empty() || path.starts_with(':') { argument(2) } else { path.into() })
                } else if is_write_mode(&second) {
                    writes(first)
                } else if keyword("mode").is_some_and(|mode| is_write_mode(&mode)) {
                    writes(if call.receiver.is_none() || first != UNKNOWN { first } else { value(call.receiver) })
                } else if call.receiver.is_some() && is_write_mode(&first) {
                    writes(value(call.receiver))
                } else {
                    Ok(())
                }
            }
            "write_text" | "write_bytes" => writes(value(call.receiver)),
            "write" if listed("File IO Bun", receiver) => writes(argument(0)),
            "input" | "FileInput" if keyword("inplace").is_some() => writes(argument(0)),
            "file_put_contents" => writes(argument(0)),
            "system" | "popen" | "execSync" => inspector.isolated(|shell| shell.script(Shell::Bash, &argument(0))),
            _ if receiver == "subprocess" => inspector.isolated(|shell| shell.script(Shell::Bash, &argument(0))),
            "unlink" | "rmdir" | "touch" if call.arguments.is_empty() => {
                inspector.flag_removal(part, &[value(call.receiver)])
            }
            name => match (name.trim_end_matches("Sync"), is_module || name.ends_with("Sync")) {
                ("writeFile" | "appendFile" | "writeTextFile" | "createWriteStream", _) | ("truncate", true) => {
                    writes(argument(0))
                }
                ("rm" | "rmdir" | "rmtree" | "remove" | "unlink", true) => inspector.flag_removal(part, &[argument(0)]),
                ("rename" | "replace" | "move", true) => {
                    inspector.flag_paths(Effect::Files, part, [argument(0), argument(1)])
                }
                ("cp" | "copy" | "copy2" | "copyfile" | "copyFile" | "copytree" | "link" | "symlink", true) => {
                    inspector.flag_paths(Effect::Files, part, [argument(1)])
                }
                _ => Ok(()),
            },
        }
    }
}

fn is_write_mode(mode: &str) -> bool {
    mode.len() <= 3 && mode.contains(['w', 'a', 'x', '+']) && mode.chars().all(|letter| "rwaxbts+".contains(letter))
}
