//! The table of languages. No other file names one.

use std::sync::OnceLock;

use tree_sitter::{Node, Query};

pub struct Language {
    /// Extensions in lower case. This and the lists of kinds are words with spaces between.
    suffixes: &'static str,
    pub grammar: fn() -> tree_sitter::Language,
    pub outline: Outline,
    /// Kinds of node whose children are statements or members.
    lists: &'static str,
    /// Kinds that are members wherever they stand.
    members: &'static str,
    /// Kinds that belong to the member after them.
    decorators: &'static str,
    pub errors: Errors,
    /// `outline`, compiled on first use.
    pub query: OnceLock<Option<Query>>,
}

pub enum Outline {
    /// The parts of one query in the convention of `tags.scm`. `@scope` adds a qualifier, such as a receiver.
    Tags(&'static [&'static str]),
    Headings,
}

/// How far the grammar's errors can be believed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Errors {
    Reliable,
    /// The grammar also accepts indentation that the language refuses.
    AndIndentation,
    /// Macros make valid code look broken.
    ObscuredByMacros,
    /// Every text is valid.
    Never,
}

const ECMASCRIPT_TAGS: &str = include_str!("../queries/ecmascript.scm");
const TYPESCRIPT_TAGS: &[&str] =
    &[tree_sitter_typescript::TAGS_QUERY, ECMASCRIPT_TAGS, include_str!("../queries/typescript.scm")];
const ECMASCRIPT_LISTS: &str = "program statement_block class_body switch_body switch_case switch_default object array \
    arguments formal_parameters named_imports export_clause object_pattern array_pattern interface_body object_type \
    enum_body tuple_type";
const JSX_MEMBERS: &str = "jsx_element jsx_self_closing_element jsx_attribute jsx_expression";
const C_TAGS: &str = include_str!("../queries/c.scm");
const C_LISTS: &str = "translation_unit compound_statement case_statement labeled_statement declaration_list \
    field_declaration_list enumerator_list initializer_list argument_list parameter_list preproc_if preproc_ifdef \
    preproc_else preproc_elif preproc_elifdef";

static LANGUAGES: [Language; 11] = [
    Language {
        suffixes: "ts mts cts",
        grammar: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
        outline: Outline::Tags(TYPESCRIPT_TAGS),
        lists: ECMASCRIPT_LISTS,
        members: "",
        decorators: "decorator",
        errors: Errors::Reliable,
        query: OnceLock::new(),
    },
    Language {
        suffixes: "tsx",
        grammar: || tree_sitter_typescript::LANGUAGE_TSX.into(),
        outline: Outline::Tags(TYPESCRIPT_TAGS),
        lists: ECMASCRIPT_LISTS,
        members: JSX_MEMBERS,
        decorators: "decorator",
        errors: Errors::Reliable,
        query: OnceLock::new(),
    },
    Language {
        suffixes: "js mjs cjs jsx",
        grammar: || tree_sitter_javascript::LANGUAGE.into(),
        outline: Outline::Tags(&[ECMASCRIPT_TAGS, include_str!("../queries/javascript.scm")]),
        lists: ECMASCRIPT_LISTS,
        members: JSX_MEMBERS,
        decorators: "decorator",
        errors: Errors::Reliable,
        query: OnceLock::new(),
    },
    Language {
        suffixes: "py pyi pyw",
        grammar: || tree_sitter_python::LANGUAGE.into(),
        outline: Outline::Tags(&[tree_sitter_python::TAGS_QUERY, include_str!("../queries/python.scm")]),
        lists: "module block dictionary list set tuple argument_list parameters",
        members: "",
        decorators: "decorator",
        errors: Errors::AndIndentation,
        query: OnceLock::new(),
    },
    Language {
        suffixes: "rs",
        grammar: || tree_sitter_rust::LANGUAGE.into(),
        outline: Outline::Tags(&[tree_sitter_rust::TAGS_QUERY, include_str!("../queries/rust.scm")]),
        lists: "source_file block declaration_list field_declaration_list enum_variant_list match_block \
            field_initializer_list array_expression tuple_expression arguments parameters use_list",
        members: "macro_rule",
        decorators: "attribute_item outer_doc_comment_marker",
        errors: Errors::Reliable,
        query: OnceLock::new(),
    },
    Language {
        suffixes: "go",
        grammar: || tree_sitter_go::LANGUAGE.into(),
        outline: Outline::Tags(&[include_str!("../queries/go.scm")]),
        lists: "source_file statement_list labeled_statement const_declaration type_declaration var_spec_list \
            import_spec_list field_declaration_list interface_type literal_value argument_list parameter_list",
        members: "expression_case type_case communication_case default_case",
        decorators: "",
        errors: Errors::Reliable,
        query: OnceLock::new(),
    },
    Language {
        suffixes: "java",
        grammar: || tree_sitter_java::LANGUAGE.into(),
        outline: Outline::Tags(&[tree_sitter_java::TAGS_QUERY, include_str!("../queries/java.scm")]),
        lists: "program block class_body interface_body enum_body_declarations annotation_type_body constructor_body \
            module_body switch_block switch_block_statement_group array_initializer argument_list formal_parameters",
        members: "enum_constant",
        decorators: "annotation marker_annotation",
        errors: Errors::Reliable,
        query: OnceLock::new(),
    },
    Language {
        suffixes: "c",
        grammar: || tree_sitter_c::LANGUAGE.into(),
        outline: Outline::Tags(&[C_TAGS]),
        lists: C_LISTS,
        members: "",
        decorators: "attribute_declaration attribute_specifier",
        errors: Errors::ObscuredByMacros,
        query: OnceLock::new(),
    },
    Language {
        // A `.h` file may be in either language, and this grammar reads nearly all of C.
        suffixes: "cc cpp cxx c++ h hh hpp hxx h++ ipp tpp",
        grammar: || tree_sitter_cpp::LANGUAGE.into(),
        outline: Outline::Tags(&[C_TAGS, include_str!("../queries/cpp.scm")]),
        lists: C_LISTS,
        members: "",
        decorators: "attribute_declaration attribute_specifier",
        errors: Errors::ObscuredByMacros,
        query: OnceLock::new(),
    },
    Language {
        suffixes: "json",
        grammar: || tree_sitter_json::LANGUAGE.into(),
        outline: Outline::Tags(&[include_str!("../queries/json.scm")]),
        lists: "object array",
        members: "",
        decorators: "",
        errors: Errors::Reliable,
        query: OnceLock::new(),
    },
    Language {
        suffixes: "md markdown",
        grammar: || tree_sitter_md::LANGUAGE.into(),
        outline: Outline::Headings,
        lists: "",
        members: "paragraph list_item block_quote fenced_code_block indented_code_block html_block pipe_table \
            pipe_table_row link_reference_definition thematic_break minus_metadata plus_metadata",
        decorators: "",
        errors: Errors::Never,
        query: OnceLock::new(),
    },
];

fn has(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|listed| listed == word)
}

impl Language {
    pub fn of(path: &str) -> Option<&'static Self> {
        let suffix = path.rsplit_once('.')?.1.to_ascii_lowercase();
        LANGUAGES.iter().find(|language| has(language.suffixes, &suffix))
    }

    pub fn is_list(&self, node: Node) -> bool {
        node.is_error() || has(self.lists, node.kind())
    }

    /// Whether `node`, a child of `parent`, is a statement, a definition or a member.
    pub fn is_member(&self, node: Node, parent: Node) -> bool {
        node.is_named() && !is_comment(node) && (self.is_list(parent) || has(self.members, node.kind()))
    }

    pub fn is_decorator(&self, node: Node) -> bool {
        let is_listed = |node: Node| has(self.decorators, node.kind());
        is_listed(node) || is_comment(node) && node.named_child(0).is_some_and(is_listed)
    }
}

pub fn is_comment(node: Node) -> bool {
    node.is_extra() && !node.is_error()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_query_compiles() {
        for language in &LANGUAGES {
            if let Outline::Tags(parts) = language.outline {
                let error = Query::new(&(language.grammar)(), &parts.concat()).err();
                assert!(error.is_none(), "{}: {error:?}", language.suffixes);
            }
        }
    }

    #[test]
    fn every_kind_is_in_a_grammar() {
        let grammars: Vec<_> = LANGUAGES.iter().map(|language| (language.grammar)()).collect();
        for language in &LANGUAGES {
            for kind in [language.lists, language.members, language.decorators].join(" ").split_whitespace() {
                assert!(grammars.iter().any(|grammar| grammar.id_for_node_kind(kind, true) != 0), "{kind}");
            }
        }
    }
}
