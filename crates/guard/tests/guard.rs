use hashline_guard::{Call, Denial, Effect, Mode, Policy, Reader, Shell, Workspace, check};

fn policy(mode: Mode, root: &str) -> Policy {
    Policy { mode, workspace: Workspace::new(&[root], "/home/me", "/tmp") }
}

fn run(mode: Mode, shell: Shell, command: &str) -> Option<Denial> {
    check(&Call::Shell { shell, command, workdir: None }, &policy(mode, "/shop"))
}

#[test]
fn everyday_commands_get_their_verdicts() {
    let mut shell = Shell::Bash;
    let mut wrong = Vec::new();
    for line in include_str!("commands.txt").lines().filter(|line| !line.starts_with('#')) {
        if line == "[pwsh]" {
            shell = Shell::PowerShell;
        }
        let Some((expected, command)) = line.split_once(' ') else { continue };
        let command = command.replace('⏎', "\n");
        let denials = [Mode::Edits, Mode::Strict].map(|mode| run(mode, shell, &command));
        let found = match denials {
            [None, None] => "pass",
            [None, Some(_)] => "strict",
            [Some(_), Some(_)] => "edits",
            [Some(_), None] => "edits but not strict",
        };
        if found != expected {
            wrong.push(format!("{line}\n  {found}: {:?}", denials[1]));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_denial_names_the_part_that_writes_and_the_way_on() {
    let text = |command, chinese| {
        let reader = Reader { edit_tool: "hashline_edit", has_write_tool: false, chinese };
        run(Mode::Strict, Shell::Bash, command).expect(command).text(&reader)
    };
    for chinese in [false, true] {
        let denial = text("make && echo x >> notes.md", chinese);
        assert!(denial.contains("`>> notes.md`") && denial.contains("`hashline_edit`"), "{denial}");
        assert!(!denial.contains("make") && !denial.contains("`write`"), "{denial}");
        assert_eq!(denial.is_ascii(), !chinese);
    }
    assert!(text("ls; rm old.txt", false).contains("`rm old.txt`"));
    assert!(text("rm old.txt", false).contains("ask the user"));
    assert!(text(&format!("rm {}", "f ".repeat(5000)), false).len() < 500);
}

#[test]
fn paths_are_judged_from_the_directory_of_the_call() {
    let is_denied = |root, workdir, command| {
        check(&Call::Shell { shell: Shell::PowerShell, command, workdir }, &policy(Mode::Strict, root)).is_some()
    };
    assert!(!is_denied("/shop", Some("/tmp"), "Set-Content f x"));
    assert!(is_denied("/shop", Some("src"), "Set-Content ../f x"));
    assert!(is_denied(r"C:\Shop", None, r"Set-Content c:\shop\f x"));
    assert!(!is_denied(r"C:\Shop", None, r"Set-Content D:\Shop\f x"));
    assert!(!is_denied("/tmp/shop", None, "Copy-Item f /tmp"));
    assert!(is_denied("/tmp/shop", None, "Remove-Item /tmp"));
}

#[test]
fn other_editing_tools_may_only_view() {
    let is_denied = |tool, command, path| {
        let argument = |name: &str| Some(if name == "command" { command } else { path });
        Call::of(tool, argument).and_then(|call| check(&call, &policy(Mode::Edits, "/shop"))).is_some()
    };
    assert!(is_denied("str_replace_editor", "str_replace", "/shop/f"));
    assert!(is_denied("apply_patch", "", ""));
    assert!(!is_denied("str_replace_editor", "view", "/shop/f"));
    assert!(!is_denied("str_replace_editor", "create", "/tmp/f"));
    assert!(!is_denied("write", "", "/shop/f"));
}

fn nest(open: &str, close: &str, depth: usize) -> String {
    format!("{}ls{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn a_command_past_a_limit_counts_as_one_that_does_not_parse() {
    let shapes = [
        ("( ", " )"),
        ("(", ")"),
        ("{ ", "; }"),
        ("echo $(", ")"),
        ("echo \"${a:-", "}\""),
        ("if a; then ", "; fi"),
        ("sudo ", ""),
        ("eval ", ""),
    ];
    for (open, close) in shapes {
        for depth in [40, 1500, 50_000] {
            let command = nest(open, close, depth);
            assert_eq!(run(Mode::Edits, Shell::Bash, &command), None, "{open}");
            let effect = run(Mode::Strict, Shell::Bash, &command).map(|denial| denial.effect);
            assert_eq!(effect, Some(Effect::Unknown), "{open} {depth}");
        }
    }
    assert_eq!(run(Mode::Edits, Shell::PowerShell, &nest("(", ")", 50_000)), None);
}

#[test]
fn a_write_is_found_in_a_command_that_is_large_or_deep() {
    let commands = [
        format!("cat > f <<EOF\n{}EOF", "if (a) { ((((\n".repeat(30_000)),
        format!("[[ {}a ]]; echo > f", "! ".repeat(19_000)),
        format!("a=xx; {}echo > f", "a=$a$a; ".repeat(100)),
        format!("python -c 'a = {}; open(\"f\", \"w\")'", nest("(", ")", 5000)),
        format!("{}; echo > f", nest("echo $(", ")", 10)),
        format!("{}; echo > f", nest("( ", " )", 10)),
        format!("{}; echo > f", nest("echo \"${a:-$(", ")}\"", 5)),
    ];
    for command in commands {
        assert!(run(Mode::Edits, Shell::Bash, &command).is_some(), "{command:.40}");
    }
}
