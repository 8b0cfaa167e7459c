//! Fills HTML templates. A page is one file that needs no network, and all text in it is escaped.

use anyhow::Result;
use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, Value};
use serde::Serialize;

/// What a template may extend, import or include.
const SHARED: [(&str, &str); 5] = [
    ("page.html", include_str!("templates/page.html")),
    ("run.html", include_str!("templates/run.html")),
    ("parts.html", include_str!("templates/parts.html")),
    ("style.css", include_str!("templates/style.css")),
    ("page.js", include_str!("templates/page.js")),
];

pub fn render(template: &str, context: Value) -> Result<String> {
    let mut templates = Environment::new();
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    templates.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    templates.add_global("version", env!("CARGO_PKG_VERSION"));
    for (name, source) in SHARED {
        templates.add_template(name, source)?;
    }
    Ok(templates.render_str(template, context)?)
}

/// Data for a page's script. The `tojson` filter is far slower on the text of a whole corpus.
pub fn script_data(data: &impl Serialize) -> Result<Value> {
    // JSON has a `<` only inside strings, and without one nothing can end the script's element.
    let json = serde_json::to_string(data)?.replace('<', "\\u003c");
    Ok(Value::from_safe_string(json))
}
