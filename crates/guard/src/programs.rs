//! What a program does with its arguments, in any shell.

use crate::{
    Effect, Shell,
    arguments::Arguments,
    inspector::{Inspector, Verdict},
    listed, projects,
    scripts::{self, Dialect},
    workspace::UNKNOWN,
};

/// Programs that run another: their names, their options with values, and how many operands precede the command.
const WRAPPERS: [(&str, &str, usize); 7] = [
    ("builtin busybox command nohup setsid", "", 0),
    ("exec", "-a", 0),
    ("sudo doas", "-u -g -h -p -C -D -T -U --user --group --chdir", 0),
    ("env", "-u -C -S --unset --chdir --split-string", 0),
    ("nice ionice stdbuf", "-n -c -i -o -e --adjustment", 0),
    ("time", "-f -o --format --output", 0),
    ("timeout flock", "-s -k -w --signal --kill-after", 1),
];

/// Interpreters: their names, the grammar for their code, the options that give code, and other options with values.
const INTERPRETERS: [(&str, Dialect, &str, &str); 5] = [
    ("python py pypy", Dialect::Python, "-c", "-m -W -X"),
    ("node nodejs bun tsx ts-node", Dialect::JavaScript, "-e --eval", "-r --require --import --input-type"),
    ("perl", Dialect::JavaScript, "-e -E", "-I -M -m -F"),
    ("ruby", Dialect::JavaScript, "-e", "-I -r -F"),
    ("php", Dialect::JavaScript, "-r", "-d"),
];

/// `/usr/bin/python3.12` and `Python.exe` are both `python`.
pub fn name_of(program: &str) -> String {
    let name = program.rsplit(['/', '\\']).next().unwrap_or(program).to_ascii_lowercase();
    let name = name.trim_end_matches(".exe").trim_end_matches(".cmd");
    name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.').into()
}

/// `input` is the text on the program's standard input, where that is known.
pub fn inspect(inspector: &mut Inspector, command: &[&str], input: Option<&str>) -> Verdict {
    let [program, words @ ..] = command else { return Ok(()) };
    if matches!(words, ["--help" | "--version"]) {
        return Ok(());
    }
    let (name, part) = (name_of(program), command.join(" "));
    follow_state(inspector, &name, words, input);
    changes_files(inspector, &name, words, &part)?;
    projects::inspect(inspector, &name, words, &part)?;
    if name == "eval" {
        return inspector.script(Shell::Bash, &words.join(" "));
    }
    inspector.isolated(|inspector| runs_code(inspector, &name, words, input, &part))
}

/// Keeps track of the directory, and of output that a later command may use.
fn follow_state(inspector: &mut Inspector, name: &str, words: &[&str], input: Option<&str>) {
    let arguments = Arguments::leading(words, "-p --tmpdir --suffix");
    match (name, &arguments.operands[..]) {
        ("cd", []) => inspector.enter(&String::from(inspector.variable("HOME"))),
        ("cd", ["-"]) => inspector.enter(UNKNOWN),
        ("cd", [directory, ..]) => inspector.enter(directory),
        ("pushd", [directory, ..]) => inspector.push_directory(directory),
        ("popd", _) => inspector.pop_directory(),
        ("pwd", _) => inspector.stream = Some(inspector.resolve(".")),
        ("echo" | "printf", text) => inspector.stream = Some(text.join(" ").replace("\\n", "\n")),
        ("cat", [] | ["-"]) => inspector.stream = input.map(String::from),
        ("mktemp", template) => {
            inspector.stream = Some(match (arguments.value("-p --tmpdir"), template) {
                (Some(directory), _) => format!("{directory}/{UNKNOWN}"),
                (None, [template]) if !arguments.has("-t") => (*template).into(),
                _ => inspector.temporary_file(),
            });
        }
        _ => {}
    }
}

fn changes_files(inspector: &Inspector, name: &str, words: &[&str], part: &str) -> Verdict {
    let writes = |paths: &[&str]| inspector.flag_paths(Effect::Content, part, paths);
    let parse = |valued| Arguments::parse(words, valued);
    // The first operand is the script, unless an option gave one.
    let in_place = |arguments: &Arguments, script_options| {
        let operands = arguments.operands.iter().filter(|operand| !operand.is_empty());
        inspector.flag_paths(Effect::Content, part, operands.skip(usize::from(!arguments.has(script_options))))
    };
    match name {
        "tee" | "sponge" => writes(&parse("").operands),
        "truncate" => writes(&parse("-s -r --size --reference").operands),
        "dd" => writes(&Vec::from_iter(words.iter().filter_map(|word| word.strip_prefix("of=")))),
        "sort" => writes(parse("-o -k -t -S -T --output").value("-o --output").as_slice()),
        "sed" | "gsed" | "perl" | "ruby" | "yq" => {
            let arguments = parse("-e -f -I -M -m -F --expression --file");
            let is_in_place = arguments.has("-i --in-place --inplace");
            if is_in_place { in_place(&arguments, "-e -f --expression --file") } else { Ok(()) }
        }
        "awk" | "gawk" | "mawk" | "nawk" => {
            let arguments = parse("-i -f -v -F -e --include --file --source");
            if arguments.values("-i --include").any(|library| library.starts_with("inplace")) {
                in_place(&arguments, "-f -e --file --source")?;
            }
            writes(&arguments.operands.first().map_or_else(Vec::new, |program| awk_outputs(program)))
        }
        "patch" => {
            let arguments = parse("-p -i -d -o -r -F --input --directory --output");
            let target = arguments.value("-o --output").or(arguments.operands.first().copied()).unwrap_or(".");
            let target = arguments.value("-d --directory").unwrap_or(target);
            if arguments.has("--dry-run --check") { Ok(()) } else { writes(&[target]) }
        }
        "apply_patch" | "applypatch" => writes(&["."]),
        "ed" | "ex" | "vi" | "vim" | "nvim" | "nano" | "pico" | "emacs" | "micro" | "hx" | "notepad" => {
            let mut files = parse("-c -u -S --cmd --eval").operands;
            files.retain(|file| !file.starts_with('+'));
            writes(if files.is_empty() { &["."] } else { &files })
        }
        "rm" | "rmdir" | "unlink" | "shred" => inspector.flag_removal(part, &parse("").operands),
        "touch" => inspector.flag_paths(Effect::Files, part, parse("-d -r -t --date --reference").operands),
        "cp" | "mv" | "ln" | "install" | "rsync" => {
            let arguments = parse(if name == "rsync" { "-e --exclude" } else { "-t -S -m -o -g --target-directory" });
            let (target, sources) = match (arguments.value("-t --target-directory"), &arguments.operands[..]) {
                (Some(target), sources) if name != "rsync" => (target, sources),
                (_, sources @ [_]) if name == "ln" => (".", sources),
                (_, [.., remote]) if name == "rsync" && remote.contains(':') => return Ok(()),
                (_, [sources @ .., target]) => (*target, sources),
                (_, []) => return Ok(()),
            };
            inspector.flag_paths(Effect::Files, part, [target])?;
            inspector.flag_removal(part, if name == "mv" { sources } else { &[] })
        }
        _ => Ok(()),
    }
}

/// The files of `print > "file"`.
fn awk_outputs(program: &str) -> Vec<&str> {
    let prints = program.split([';', '{', '}', '\n']).filter_map(|statement| statement.split_once("print"));
    let targets = prints.filter_map(|(_, rest)| {
        let (printed, target) = rest.rsplit_once('>')?;
        let is_in_string = printed.matches('"').count() % 2 == 1;
        target.trim().strip_prefix('"')?.strip_suffix('"').filter(|_| !is_in_string)
    });
    targets.collect()
}

fn runs_code(inspector: &mut Inspector, name: &str, words: &[&str], input: Option<&str>, part: &str) -> Verdict {
    let run = |inspector: &mut Inspector, command: &[&str]| {
        inspector.nested(part, |inspector| inspect(inspector, command, input))
    };
    if let Some(&(_, valued, skipped)) = WRAPPERS.iter().find(|(names, ..)| listed(names, name)) {
        let arguments = Arguments::leading(words, valued);
        if name == "command" && arguments.has("-v -V") {
            return Ok(());
        }
        if name == "env" {
            arguments.values("-C --chdir").for_each(|directory| inspector.enter(directory));
            if let Some(line) = arguments.value("-S --split-string") {
                return inspector.script(Shell::Bash, &format!("{line} {}", arguments.operands.join(" ")));
            }
        }
        let assignments = arguments.after(skipped).iter().take_while(|word| word.contains('=')).count();
        return run(inspector, arguments.after(skipped + assignments));
    }
    if let Some(&(_, dialect, gives_code, valued)) = INTERPRETERS.iter().find(|(names, ..)| listed(names, name)) {
        let arguments = Arguments::leading(words, &format!("{gives_code} {valued}"));
        let mut code = Vec::from_iter(arguments.values(gives_code));
        match arguments.operands.first() {
            Some(printed) if name == "node" && arguments.has("-p --print") => code.push(printed),
            None | Some(&"-") if code.is_empty() && !(name == "python" && arguments.has("-m")) => code.extend(input),
            _ => {}
        }
        return if code.is_empty() { Ok(()) } else { scripts::inspect(inspector, dialect, &code.join("\n")) };
    }
    match (name, words) {
        ("bash" | "sh" | "zsh" | "dash" | "ksh" | "ash", _) => {
            let arguments = Arguments::leading(words, "-o -O --rcfile");
            let script = match arguments.operands.first() {
                _ if arguments.has("-n") => None,
                Some(script) if arguments.has("-c") => Some(*script),
                Some(file) if *file != "-" && !arguments.has("-s") => None,
                _ => input,
            };
            script.map_or(Ok(()), |script| inspector.script(Shell::Bash, script))
        }
        ("pwsh" | "powershell", _) => {
            let option = words.iter().position(|word| listed("-c -command", &word.to_ascii_lowercase()));
            option.map_or(Ok(()), |at| inspector.script(Shell::PowerShell, &words[at + 1..].join(" ")))
        }
        ("deno", ["eval", .., code]) => scripts::inspect(inspector, Dialect::JavaScript, code),
        ("uv" | "poetry" | "pipenv" | "pdm", ["run", rest @ ..])
        | ("pnpm" | "bundle", ["exec", rest @ ..])
        | ("npx", rest) => run(inspector, &Arguments::leading(rest, "-p --with --python --package").operands),
        ("xargs", _) => {
            let arguments = Arguments::leading(words, "-a -d -E -I -L -n -P -s --max-args --max-procs --delimiter");
            let command = match arguments.value("-I") {
                Some(mark) => substituted(&arguments.operands, mark, UNKNOWN),
                None => arguments.operands.iter().chain([&UNKNOWN]).map(|word| (*word).into()).collect(),
            };
            run(inspector, &Vec::from_iter(command.iter().map(String::as_str)))
        }
        ("find", _) => {
            let words = &words[words.iter().take_while(|word| listed("-H -L -P", word)).count()..];
            let roots = words.iter().take_while(|word| !word.starts_with(['-', '(', '!'])).count();
            let is_inside = |root: &&&str| inspector.flag_paths(Effect::Content, part, [root]).is_err();
            let root = words[..roots].iter().find(is_inside).or(words[..roots].first()).unwrap_or(&".");
            let found = format!("{root}/{UNKNOWN}");
            inspector.flag_paths(Effect::Files, part, words.contains(&"-delete").then_some(&found))?;
            words.split(|word| listed("-exec -execdir -ok -okdir", word)).skip(1).try_for_each(|action| {
                let command = action.split(|word| listed("; +", word)).next().unwrap_or_default();
                run(inspector, &Vec::from_iter(substituted(command, "{}", &found).iter().map(String::as_str)))
            })
        }
        _ => Ok(()),
    }
}

/// Only the first mark in a word is replaced by the whole `value`, so that the text cannot grow without bound.
fn substituted(command: &[&str], mark: &str, value: &str) -> Vec<String> {
    command.iter().map(|word| word.replacen(mark, value, 1).replace(mark, UNKNOWN)).collect()
}
