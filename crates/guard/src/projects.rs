//! Git and the package managers, which change the project in the directory that they run in.

use crate::{
    Effect,
    arguments::Arguments,
    inspector::{Inspector, Verdict},
    listed,
};

/// Package managers, and their subcommands that change a manifest.
const MANAGERS: [(&str, &str); 4] = [
    ("npm pnpm yarn bun", "add remove rm uninstall un"),
    ("cargo uv poetry pdm bundle dotnet deno", "add remove rm"),
    ("composer", "require remove"),
    ("go", "get"),
];
const DIRECTORY_OPTIONS: &str = "-C --prefix --dir --cwd --directory";
const MANAGER_OPTIONS: &str = "-F --filter --workspace --registry --loglevel --reporter --omit --include --cache \
    --store-dir --network-timeout --tag";

pub fn inspect(inspector: &Inspector, name: &str, words: &[&str], part: &str) -> Verdict {
    let (effect, arguments) = if name == "git" {
        let arguments = Arguments::leading(words, "-C -c --git-dir --work-tree");
        (rewrites_work_tree(&arguments.operands).then_some(Effect::WorkTree), arguments)
    } else if let Some((_, subcommands)) = MANAGERS.iter().find(|(names, _)| listed(names, name)) {
        // npm's `-w` names a workspace, while pnpm's stands alone.
        let valued = format!("{DIRECTORY_OPTIONS} {MANAGER_OPTIONS} {}", if name == "npm" { "-w" } else { "" });
        let arguments = Arguments::parse(words, &valued);
        (changes_manifest(name, subcommands, &arguments).then_some(Effect::Manifest), arguments)
    } else {
        return Ok(());
    };
    let directory = arguments.value("--work-tree").or(arguments.value(DIRECTORY_OPTIONS)).unwrap_or(".");
    effect.map_or(Ok(()), |effect| inspector.flag_paths(effect, part, [directory]))
}

fn rewrites_work_tree(words: &[&str]) -> bool {
    let [subcommand, words @ ..] = words else { return false };
    let arguments = Arguments::parse(words, "-m -e --message");
    let only_branches = |options| arguments.has(options) && arguments.operands.len() == 1;
    !arguments.has("-h --help --dry-run")
        && match *subcommand {
            "merge" | "rebase" | "pull" | "cherry-pick" | "revert" | "am" | "mv" => true,
            "checkout" => !only_branches("-b"),
            "switch" => !only_branches("-c --create"),
            "restore" => !arguments.has("-S --staged") || arguments.has("-W --worktree"),
            "reset" => !arguments.has("--soft"),
            "clean" | "rm" => !arguments.has("-n --cached"),
            "apply" => !arguments.has("--check --stat --numstat --summary --cached") || arguments.has("--apply"),
            "stash" => !matches!(arguments.operands[..], ["list" | "show" | "drop" | "clear", ..]),
            _ => false,
        }
}

fn changes_manifest(name: &str, subcommands: &str, arguments: &Arguments) -> bool {
    let operands = match arguments.operands[..] {
        [toolchain, ..] if toolchain.starts_with('+') => arguments.after(1),
        ["workspace", ..] => arguments.after(2),
        _ => arguments.after(0),
    };
    !arguments.has("-g --global --no-save --dry-run --help")
        && match (name, operands) {
            ("npm" | "pnpm" | "bun", ["install" | "i", _, ..]) => true,
            ("npm" | "pnpm", ["pkg", "set" | "delete", ..]) | ("go", ["mod", "edit" | "tidy", ..]) => true,
            ("dotnet", ["package", subcommand, ..]) | (_, [subcommand, ..]) => listed(subcommands, subcommand),
            (_, []) => false,
        }
}
