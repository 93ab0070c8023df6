//! Walks a Bash script in the order that it would run.

use brush_parser::{
    ParserOptions, Token,
    ast::{
        AssignmentName, AssignmentValue, Command, CommandPrefixOrSuffixItem as Item, CompoundCommand, CompoundList,
        IoFileRedirectKind as Kind, IoFileRedirectTarget as Target, IoRedirect, Pipeline, RedirectList, SimpleCommand,
    },
    word::{self, Parameter, ParameterExpr, SpecialParameter, TildeExpr, WordPiece, WordPieceWithSource},
};

use crate::{
    Denial, Effect, Shell,
    inspector::{Inspector, Verdict},
    limits::{MAX_EXPANSIONS, MAX_NESTING, MAX_TOKENS},
    listed, programs,
    workspace::UNKNOWN,
};

pub fn inspect(inspector: &mut Inspector, text: &str) -> Verdict {
    let Some(lists) = parse(text) else { return inspector.flag(Effect::Unknown, text) };
    lists.iter().try_for_each(|commands| list(inspector, commands))
}

fn parse(text: &str) -> Option<Vec<CompoundList>> {
    let expansions: usize = ["$(", "${", "$["].iter().map(|opener| text.matches(opener).count()).sum();
    if expansions > MAX_EXPANSIONS {
        return None;
    }
    let options = ParserOptions::default();
    let tokens = brush_parser::uncached_tokenize_str(&format!("{text}\n"), &options.tokenizer_options()).ok()?;
    if tokens.len() > MAX_TOKENS || command_nesting(&tokens) > MAX_NESTING {
        return None;
    }
    Some(brush_parser::parse_tokens(&tokens, &options).ok()?.complete_commands)
}

fn command_nesting(tokens: &[Token]) -> usize {
    let (mut depth, mut deepest, mut starts_command) = (0usize, 0, true);
    for token in tokens {
        let (text, is_operator) = (token.to_str(), matches!(token, Token::Operator(..)));
        if text == "(" || text == "{" || starts_command && listed("if for while until case", text) {
            depth += 1;
        } else if text == ")" || starts_command && listed("} fi done esac", text) {
            depth = depth.saturating_sub(1);
        }
        deepest = deepest.max(depth);
        starts_command = is_operator || listed("{ } ! time if then elif else fi while until do done esac", text);
    }
    deepest
}

/// How deep brackets go inside the expansions of a word.
fn word_nesting(word: &str) -> usize {
    let (mut depth, mut deepest, mut previous) = (0usize, 0, 0);
    for byte in word.bytes() {
        match byte {
            b'(' | b'{' | b'[' if depth > 0 || previous == b'$' => depth += 1,
            b')' | b'}' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        (deepest, previous) = (deepest.max(depth), byte);
    }
    deepest
}

fn list(inspector: &mut Inspector, commands: &CompoundList) -> Verdict {
    commands.0.iter().flat_map(|item| item.0.iter()).try_for_each(|(_, commands)| pipeline(inspector, commands))
}

fn pipeline(inspector: &mut Inspector, commands: &Pipeline) -> Verdict {
    inspector.stream = None;
    match &commands.seq[..] {
        [only] => command(inspector, only),
        all => all.iter().try_for_each(|each| inspector.isolated(|inspector| command(inspector, each))),
    }
}

fn command(inspector: &mut Inspector, command: &Command) -> Verdict {
    let (body, redirects) = match command {
        Command::Simple(command) => return simple(inspector, command),
        Command::Compound(body, redirects) => (Some(body), redirects),
        Command::Function(function) => (Some(&function.body.0), &function.body.1),
        Command::ExtendedTest(test, redirects) => {
            expand_text(inspector, &test.expr.to_string())?;
            (None, redirects)
        }
    };
    for each in redirects.iter().flat_map(|RedirectList(all)| all) {
        redirect(inspector, each)?;
    }
    body.map_or(Ok(()), |body| compound(inspector, body))
}

fn compound(inspector: &mut Inspector, body: &CompoundCommand) -> Verdict {
    let lists = match body {
        CompoundCommand::Arithmetic(_) => Vec::new(),
        CompoundCommand::ArithmeticForClause(clause) => vec![&clause.body.list],
        CompoundCommand::BraceGroup(group) => vec![&group.list],
        CompoundCommand::Subshell(subshell) => return inspector.isolated(|inspector| list(inspector, &subshell.list)),
        CompoundCommand::Coprocess(coprocess) => return command(inspector, &coprocess.body),
        CompoundCommand::ForClause(clause) => {
            let values = clause.values.iter().flatten().map(|value| expand(inspector, &value.value));
            let values = values.collect::<Result<Vec<_>, _>>()?;
            inspector.assign(&clause.variable_name, any_of(&values));
            vec![&clause.body.list]
        }
        CompoundCommand::CaseClause(clause) => {
            expand(inspector, &clause.value.value)?;
            clause.cases.iter().filter_map(|case| case.cmd.as_ref()).collect()
        }
        CompoundCommand::IfClause(clause) => {
            let others = clause.elses.iter().flatten().flat_map(|other| other.condition.iter().chain([&other.body]));
            [&clause.condition, &clause.then].into_iter().chain(others).collect()
        }
        CompoundCommand::WhileClause(clause) | CompoundCommand::UntilClause(clause) => vec![&clause.0, &clause.1.list],
    };
    lists.into_iter().try_for_each(|commands| list(inspector, commands))
}

/// What all of `values` start with, then whatever.
fn any_of(values: &[String]) -> String {
    let Some(first) = values.first() else { return UNKNOWN.into() };
    let shared = |value: &String| first.bytes().zip(value.bytes()).take_while(|(a, b)| a == b).count();
    let len = values.iter().map(shared).min().unwrap_or(0);
    format!("{}{UNKNOWN}", &first[..first.floor_char_boundary(len)])
}

fn simple(inspector: &mut Inspector, command: &SimpleCommand) -> Verdict {
    let mut input = inspector.stream.take();
    let mut words = Vec::new();
    if let Some(name) = &command.word_or_name {
        words.push(expand(inspector, &name.value)?);
    }
    let declares = words.first().is_some_and(|name| listed("export local declare readonly typeset", name));
    let prefix = command.prefix.iter().flat_map(|prefix| &prefix.0).map(|item| (item, true));
    for (item, is_prefix) in prefix.chain(command.suffix.iter().flat_map(|suffix| &suffix.0).map(|item| (item, false)))
    {
        match item {
            Item::IoRedirect(each) => input = redirect(inspector, each)?.or(input),
            Item::AssignmentWord(assignment, word) if is_prefix || declares => {
                match (&assignment.name, &assignment.value) {
                    (AssignmentName::VariableName(name), AssignmentValue::Scalar(value)) if !assignment.append => {
                        let value = expand(inspector, &value.value)?;
                        inspector.assign(name, value);
                    }
                    _ => drop(expand(inspector, &word.value)?),
                }
            }
            Item::Word(word) | Item::AssignmentWord(_, word) => words.push(expand(inspector, &word.value)?),
            Item::ProcessSubstitution(_, subshell) => {
                inspector.isolated(|inspector| list(inspector, &subshell.list))?;
                words.push("/dev/fd/63".into());
            }
        }
    }
    inspector.stream = None;
    programs::inspect(inspector, &Vec::from_iter(words.iter().map(String::as_str)), input.as_deref())
}

/// Gives the text that the redirection feeds to the command, if it has any.
fn redirect(inspector: &mut Inspector, redirect: &IoRedirect) -> Result<Option<String>, Denial> {
    let (file, writes) = match redirect {
        IoRedirect::HereDocument(_, here) if here.requires_expansion => {
            return expand_text(inspector, &here.doc.value).map(Some);
        }
        IoRedirect::HereDocument(_, here) => return Ok(Some(here.doc.value.clone())),
        IoRedirect::HereString(_, word) => return expand(inspector, &word.value).map(Some),
        IoRedirect::File(_, _, Target::Fd(_)) => return Ok(None),
        IoRedirect::File(_, _, Target::ProcessSubstitution(_, subshell)) => {
            return inspector.isolated(|inspector| list(inspector, &subshell.list)).map(|()| None);
        }
        IoRedirect::File(_, kind, Target::Filename(file)) => (file, !matches!(kind, Kind::Read)),
        IoRedirect::File(_, kind, Target::Duplicate(file)) => {
            let is_descriptor = file.value.starts_with(|first: char| first.is_ascii_digit() || "-$".contains(first));
            (file, matches!(kind, Kind::DuplicateOutput) && !is_descriptor)
        }
        IoRedirect::OutputAndError(file, _) => (file, true),
    };
    let path = expand(inspector, &file.value)?;
    inspector.flag_paths(Effect::Content, &redirect.to_string(), writes.then_some(path)).map(|()| None)
}

/// A word's value, once the commands substituted in it have been inspected.
fn expand(inspector: &mut Inspector, word: &str) -> Result<String, Denial> {
    expand_with(inspector, word, |word| word::parse(word, &ParserOptions::default()).ok())
}

/// Likewise for text in which quotes mean nothing.
fn expand_text(inspector: &mut Inspector, text: &str) -> Result<String, Denial> {
    expand_with(inspector, text, |text| word::parse_heredoc(text, &ParserOptions::default()).ok())
}

fn expand_with(
    inspector: &mut Inspector,
    text: &str,
    parse: fn(&str) -> Option<Vec<WordPieceWithSource>>,
) -> Result<String, Denial> {
    if !text.contains(['$', '`', '\'', '"', '\\', '~']) {
        return Ok(text.into());
    }
    match (word_nesting(text) <= MAX_NESTING).then(|| parse(text)).flatten() {
        Some(pieces) => join(inspector, &pieces),
        None => inspector.flag(Effect::Unknown, text).map(|()| UNKNOWN.into()),
    }
}

fn join(inspector: &mut Inspector, pieces: &[WordPieceWithSource]) -> Result<String, Denial> {
    let mut value = String::new();
    for piece in pieces {
        match &piece.piece {
            WordPiece::Text(text) | WordPiece::SingleQuotedText(text) => value += text,
            WordPiece::AnsiCQuotedText(text) => value += &text.replace("\\n", "\n").replace("\\'", "'"),
            WordPiece::EscapeSequence(escape) => value += escape.strip_prefix('\\').unwrap_or(escape),
            WordPiece::DoubleQuotedSequence(inner) | WordPiece::GettextDoubleQuotedSequence(inner) => {
                value += &join(inspector, inner)?;
            }
            WordPiece::TildeExpansion(TildeExpr::Home) => value += inspector.variable("HOME"),
            WordPiece::ParameterExpansion(
                ParameterExpr::Parameter { parameter, indirect: false }
                | ParameterExpr::UseDefaultValues { parameter, indirect: false, .. },
            ) => {
                value += match parameter {
                    Parameter::Named(name) if name != "RANDOM" => inspector.variable(name),
                    // Which number makes no difference to where a path leads.
                    Parameter::Named(_) | Parameter::Special(SpecialParameter::ProcessId) => "1",
                    _ => UNKNOWN,
                };
            }
            WordPiece::CommandSubstitution(script) | WordPiece::BackquotedCommandSubstitution(script) => {
                inspector.isolated(|inspector| inspector.script(Shell::Bash, script))?;
                value += inspector.stream.take().as_deref().unwrap_or(UNKNOWN).trim_end_matches('\n');
            }
            _ => value += UNKNOWN,
        }
    }
    Ok(value)
}
