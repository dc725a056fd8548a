//! Answers the editor's questions.

use super::addresses::{byte_at, path_of, range_of};
use super::server::{Server, Stage};
use crate::authoring::language::{Completion, Document, Entry, Group, Sort};
use crate::engine::content::files::EMBEDDED_ROOT;
use crate::engine::content::text::sentence;
use lsp_server::{ErrorCode, Request, Response};
use lsp_types::request::{self, Request as _};
use lsp_types::{self as lsp, CompletionItemKind, TextDocumentPositionParams as Place};
use serde_json::{Value, json};

type Refusal = (ErrorCode, String);

fn capabilities() -> Value {
    json!({
        "serverInfo": { "name": "rockery", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": lsp::TextDocumentSyncKind::FULL, "save": true },
            "completionProvider": { "triggerCharacters": [".", ":", "\""] },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": { "prepareProvider": true },
        },
    })
}

fn markdown(value: String) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value }
}

/// Authors' words stay text: only `code` keeps its meaning.
fn help_of(entry: &Entry) -> String {
    let escaped = |letter: char| "\\<>[]*#&!".contains(letter).then_some('\\').into_iter().chain([letter]);
    let part = |(index, part): (usize, &str)| {
        if index % 2 == 0 { part.chars().flat_map(escaped).collect() } else { part.to_owned() }
    };
    entry.help.split('`').enumerate().map(part).collect::<Vec<String>>().join("`")
}

fn icon_of(group: Group) -> CompletionItemKind {
    match group {
        Group::Function | Group::Hook | Group::Name(Sort::Function) => CompletionItemKind::FUNCTION,
        Group::Property | Group::Key => CompletionItemKind::PROPERTY,
        Group::Variable | Group::Name(Sort::Variable) => CompletionItemKind::VARIABLE,
        Group::Keyword => CompletionItemKind::KEYWORD,
        Group::Name(Sort::Constant) => CompletionItemKind::CONSTANT,
        Group::Name(Sort::Field | Sort::Var | Sort::Setting) => CompletionItemKind::FIELD,
        Group::Name(Sort::Kind) => CompletionItemKind::CLASS,
        Group::Name(Sort::Module) => CompletionItemKind::MODULE,
        Group::Name(Sort::File(_) | Sort::Level | Sort::Theme) => CompletionItemKind::FILE,
        Group::Name(_) | Group::Choice => CompletionItemKind::ENUM_MEMBER,
    }
}

impl Server {
    pub fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        match self.dispatch(&method, params) {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }
    }

    fn dispatch(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        fn read<T: serde::de::DeserializeOwned>(params: Value) -> Result<T, Refusal> {
            serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
        }
        let failed = |why: String| (ErrorCode::RequestFailed, sentence(&why));
        Ok(match (self.stage, method) {
            (Stage::Starting, request::Initialize::METHOD) => {
                self.stage = Stage::Serving;
                capabilities()
            }
            (Stage::Starting, _) => return Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".into())),
            (Stage::ShutDown, _) => return Err((ErrorCode::InvalidRequest, "the server has been shut down".into())),
            (_, request::Shutdown::METHOD) => {
                self.stage = Stage::ShutDown;
                Value::Null
            }
            (_, request::Completion::METHOD) => json!(self.complete(&read(params)?)),
            (_, request::HoverRequest::METHOD) => json!(self.hover(&read(params)?)),
            (_, request::SignatureHelpRequest::METHOD) => json!(self.signature(&read(params)?)),
            (_, request::GotoDefinition::METHOD) => json!(self.definitions(&read(params)?)),
            (_, request::References::METHOD) => json!(self.references(&read(params)?)),
            (_, request::PrepareRenameRequest::METHOD) => json!(self.prepare_rename(&read(params)?).map_err(failed)?),
            (_, request::Rename::METHOD) => json!(self.rename(&read(params)?).map_err(failed)?),
            _ => return Err((ErrorCode::MethodNotFound, format!("Rockery does not answer `{method}`"))),
        })
    }

    /// The document, and the byte in it.
    fn document_at(&mut self, place: &Place) -> Option<(Document, usize)> {
        let document = Document::open(&self.files, &mut self.themes, &path_of(&place.text_document.uri)?)?;
        let byte = byte_at(document.text(), place.position);
        Some((document, byte))
    }

    fn complete(&mut self, place: &Place) -> Option<Vec<lsp::CompletionItem>> {
        let (document, caret) = self.document_at(place)?;
        let completions = document.completions(&self.files, caret);
        let range = range_of(document.text(), &completions.span);
        let item = |(rank, Completion { entry, text }): (usize, Completion)| lsp::CompletionItem {
            label: if text.starts_with('"') { text.clone() } else { entry.name.clone() },
            kind: Some(icon_of(entry.group)),
            documentation: Some(lsp::Documentation::MarkupContent(markdown(help_of(&entry)))),
            sort_text: Some(format!("{rank:04}")),
            text_edit: Some(lsp::TextEdit::new(range, text).into()),
            filter_text: Some(entry.name),
            detail: Some(entry.title),
            ..Default::default()
        };
        Some(completions.all.into_iter().enumerate().map(item).collect())
    }

    fn hover(&mut self, place: &Place) -> Option<lsp::Hover> {
        let (document, byte) = self.document_at(place)?;
        let (entry, span) = document.help_at(&self.files, byte)?;
        let words = format!("````rhai\n{}\n````\n\n{}", entry.title.replace("```", ""), help_of(&entry));
        Some(lsp::Hover {
            contents: lsp::HoverContents::Markup(markdown(words)),
            range: Some(range_of(document.text(), &span)),
        })
    }

    fn signature(&mut self, place: &Place) -> Option<lsp::SignatureHelp> {
        let (document, caret) = self.document_at(place)?;
        let signature = document.signature_at(&self.files, caret)?;
        let parameter = |span: &std::ops::Range<usize>| {
            let range = range_of(&signature.entry.title, span);
            let label = lsp::ParameterLabel::LabelOffsets([range.start.character, range.end.character]);
            lsp::ParameterInformation { label, documentation: None }
        };
        let active_parameter = Some(signature.active as u32);
        let only = lsp::SignatureInformation {
            label: signature.entry.title.clone(),
            documentation: Some(lsp::Documentation::MarkupContent(markdown(help_of(&signature.entry)))),
            parameters: Some(signature.parameters.iter().map(parameter).collect()),
            active_parameter,
        };
        Some(lsp::SignatureHelp { signatures: vec![only], active_signature: Some(0), active_parameter })
    }

    fn definitions(&mut self, place: &Place) -> Option<Vec<lsp::Location>> {
        let (document, byte) = self.document_at(place)?;
        let found = document.definitions(&self.files, &document.symbol_at(byte)?.0);
        Some(found.iter().filter_map(|at| self.addresses.location(&self.files, at)).collect())
    }

    fn references(&mut self, params: &lsp::ReferenceParams) -> Option<Vec<lsp::Location>> {
        let (document, byte) = self.document_at(&params.text_document_position)?;
        let uses = document.uses(&self.files, &mut self.themes, &document.symbol_at(byte)?.0);
        let wanted =
            uses.iter().filter(|own| !own.is_doubtful && (params.context.include_declaration || !own.declares));
        Some(wanted.filter_map(|own| self.addresses.location(&self.files, &own.at)).collect())
    }

    fn prepare_rename(&mut self, place: &Place) -> Result<Option<lsp::Range>, String> {
        let Some((document, byte)) = self.document_at(place) else { return Ok(None) };
        let (symbol, span) = document.symbol_at(byte).ok_or("nothing that the project declares is named here")?;
        if document.path().starts_with(EMBEDDED_ROOT) {
            return Err("this is a copy of a built-in file, to be read only".into());
        }
        document.check_renamable(&self.files, &symbol)?;
        Ok(Some(range_of(document.text(), &span)))
    }

    fn rename(&mut self, params: &lsp::RenameParams) -> Result<Option<lsp::WorkspaceEdit>, String> {
        self.prepare_rename(&params.text_document_position)?;
        let Some((document, byte)) = self.document_at(&params.text_document_position) else { return Ok(None) };
        let Some((symbol, _)) = document.symbol_at(byte) else { return Ok(None) };
        let renaming = document.rename(&self.files, &mut self.themes, &symbol, &params.new_name)?;
        let leftovers = renaming.leftovers();
        if !leftovers.is_empty() {
            self.warn(format!("`{}` is renamed. Have a look at these:\n{}", symbol.name, leftovers.join("\n")));
        }
        let changes = renaming.rewrites.into_iter().filter_map(|rewrite| {
            let edit = |(span, new)| lsp::TextEdit::new(range_of(&rewrite.source.text, &span), new);
            Some((
                self.addresses.uri_of(&self.files, &rewrite.source.path)?,
                rewrite.edits.into_iter().map(edit).collect(),
            ))
        });
        Ok(Some(lsp::WorkspaceEdit::new(changes.collect())))
    }
}
