//! Which token is taken as the target, in a table and in plain text.

use crate::support::{Project, assert_says};

fn project(language: &str, rows: &str) -> Project {
    let project = Project::new();
    let experiment = "task: wsd\ndata: {train: train.csv}\nclassifiers: [nb-topical]\nlanguage: ";
    project.write("exp.yaml", format!("{experiment}{language}\n"));
    project.write("train.csv", format!("word,sense,text\n{rows}"));
    project
}

fn trained(language: &str, rows: &str) -> Project {
    let project = project(language, rows);
    project.run_into("run", &[]);
    project
}

/// Trained on these words in their citation forms only.
fn trained_on_words(language: &str, words: &str) -> Project {
    let rows = |word: &str| {
        let form = word.split('.').next().unwrap();
        format!("{word},a,x [[{form}]] y\n{word},b,y [[{form}]] x\n")
    };
    trained(language, &String::from_iter(words.split(' ').map(rows)))
}

/// The id, word and form of each row, and the notes.
fn tag(project: &Project, text: &str) -> (Vec<String>, String) {
    let output =
        project.write("new.txt", text).run(&["predict", "run", "new.txt"]).expect_status(0);
    let row = |line: &str| Vec::from_iter(line.split('\t').take(3)).join(" ");
    (output.stdout.lines().skip(1).map(row).collect(), output.stderr)
}

#[track_caller]
fn assert_finds(language: &str, words: &str, forms: &str, other_words: &str) {
    let text = format!("{forms} {other_words}").replace(' ', "\n");
    let (rows, _) = tag(&trained_on_words(language, words), &text);
    let found = Vec::from_iter(rows.iter().map(|row| row.rsplit(' ').next().unwrap()));
    assert_eq!(found.join(" "), forms, "{language}");
}

#[test]
fn inflections_are_found_and_other_words_are_not() {
    assert_finds(
        "en",
        "animate universe win car study bank.n hard.a organ use",
        "animated animating universes wins winning cars studies studied banks harder using",
        "animal animation university winter winner wines cared banking banker hardly organic us useful",
    );
    assert_finds(
        "es",
        "banco animar luz operación tocar vencer",
        "bancos animaron animándose luces operaciones toqué tocaría vencieron",
        "banca bancario animal animación operador tocador vencedor",
    );
    assert_finds(
        "de",
        "Bank Schloss spielen Freund",
        "Banken Bänke Schlösser Schlosses spielte gespielt Freunden",
        "Bankett Banker Schlosser Spieler freundlich",
    );
    assert_finds(
        "fr",
        "avocat voler journal finir port",
        "avocats volaient volé volerons journaux finissent ports",
        "voleur volage journaliste finition porte portable",
    );
    assert_finds(
        "ru",
        "ключ коса замок читать новый",
        "ключами ключей косой замка читали читает новых",
        "ключица косить читатель новость",
    );
    assert_finds(
        "pl",
        "zamek pokój mysz czytać",
        "zamku zamkami pokoju myszy czytała czytają",
        "pokojowy czytelnik zamknąć",
    );
    assert_finds(
        "tr",
        "yüz kitap kar yazmak",
        "yüzler yüzünde kitabı kitaplarımızdan karda yazdı yazıyor",
        "yüzük yüzsüz kitapçı kare karar yazılım",
    );
    assert_finds(
        "fi",
        "kuusi kieli pankki talo puhua",
        "kuusen kielessä kieltä pankissa taloissa taloon puhuvat puhui",
        "pankkiiri talous kielto puhuja",
    );
}

#[test]
fn a_language_without_paradigms_learns_endings_that_two_words_show() {
    let rows = "kuca,a,x [[kucama]]\nkuca,b,kuca\nriba,a,x [[ribama]]\nriba,b,riba\n\
        glava,a,x glava\nglava,b,glava y\n";
    assert_eq!(tag(&trained("hr", rows), "glavama glavar").0, ["1.1 glava glavama"]);
}

#[test]
fn an_irregular_form_is_found_but_takes_no_endings() {
    let project = trained("en", "find.v,a,we [[found]] it\nfind.v,b,we find so\n");
    assert_eq!(tag(&project, "He founded what she found").0, ["1.1 find.v found"]);
}

#[test]
fn predict_lists_new_forms_and_near_misses() {
    let (_, notes) = tag(&trained_on_words("en", "animate"), "animated animal animals animal");
    assert_says(&notes, &["never showed the form: animated (animate).", "animal (animate) ×2"]);
}

#[test]
fn another_word_in_a_table_is_an_error() {
    for (word, text) in [
        ("win", "They won in the winter"),
        ("sit", "He sat on the site"),
        ("bank", "A bankrupt firm"),
        ("animate", "An animal"),
    ] {
        project("en", &format!("{word},a,to {word}\n{word},b,{text}\n"))
            .fail(&["run", "exp.yaml"], &["train.csv, line 3", "[[like this]]"]);
    }
}

#[test]
fn a_guess_is_reported_and_teaches_predict_nothing() {
    let project = project("en", "corn,a,ripe corn\ncorn,b,a corner\ncorn,b,sore corns\n");
    let results = project.run_into("run", &[]).to_string();
    assert_says(&results, &[r#"\"corner\" for corn"#, r#"\"corns\" for corn"#]);
    assert_eq!(tag(&project, "corns in the corner").0, ["1.1 corn corns"]);
    let (_, notes) = tag(&project, "word,text\ncorn,the corner\n");
    assert_says(&notes, &["\"corner\" for corn"]);
}

#[test]
fn a_word_that_training_shows_only_in_capitals_needs_them() {
    let rows = "IT,a,Is it the IT desk\nIT,b,in IT cortex\nBill,a,ask Bill\nBill,b,see Bill\n\
        bass,a,A BASS SWAM\nbass,b,BASS GUITAR\n";
    let text = "It is it, the IT bill\nI SAW IT RAIN\nfor Bill, a bass";
    assert_eq!(tag(&trained("en", rows), text).0, ["1.1 IT IT", "3.1 Bill Bill", "3.2 bass bass"]);
}

#[test]
fn one_token_has_one_row() {
    let rows = "use,a,no use\nuse,b,we use it\nuses,a,many uses\nuses,b,she uses it\n\
        bank.n,a,the bank\nbank.n,b,the bank shut\nbank.v,a,to bank it\nbank.v,b,to bank left\n\
        ice,a,thin ice\nice cream,a,an ice cream\ncream,a,sour cream\n";
    let (rows, notes) = tag(&trained("en", rows), "uses use\nto bank at the bank\nice cream");
    let expected = "1.1 uses uses, 1.2 use use, 2.1 bank.v bank, 2.2 bank.n bank, \
        3.1 ice cream ice cream";
    assert_eq!(rows.join(", "), expected);
    assert_says(&notes, &["bank (bank.n or bank.v) ×2"]);
}

#[test]
fn an_expression_needs_all_its_words() {
    let rows = "call off,a,They [[called]] the match [[off]]\ncall off,b,He [[called]] it [[off]]\n\
        call,a,I [[called]] my aunt\ncall,b,We [[call]] her Boss\n";
    let text = "I called my mother\nThey called the game off\nShe calls. Off we go";
    assert_eq!(
        tag(&trained("en", rows), text).0,
        ["1.1 call called", "2.1 call off called", "3.1 call calls"]
    );
}

#[test]
fn a_phrasal_verb_that_training_shows_in_one_piece_may_be_split() {
    let project = trained("en", "call off,a,we call off plans\ncall,a,we call her\n");
    let (rows, _) = tag(&project, "he calls off plans, calls them off, and calls");
    assert_eq!(rows, ["1.1 call off calls off", "1.2 call off calls", "1.3 call calls"]);
}

#[test]
fn a_name_may_differ_from_the_text_in_case_or_accents() {
    let rows = "BANCO,a,el banco\nBANCO,b,un banco\norgano,a,el [[órgano]]\nmasa_2,a,la [[masa]]\n";
    let (rows, _) = tag(&trained("es", rows), "bancos y órganos, masas");
    assert_eq!(rows, ["1.1 BANCO bancos", "1.2 organo órganos", "1.3 masa_2 masas"]);
}

#[test]
fn a_mark_on_no_trained_word_is_reported_and_hides_nothing() {
    let text =
        "The [[Ohio River]] has bass\n[[Bass Strait]] bass\n[[Ohio]] bass, [[bass]], [[bass]]es";
    let (rows, notes) = tag(&trained_on_words("en", "bass"), text);
    let expected = "1.1 bass bass, 2.1 bass Bass, 2.2 bass bass, 3.1 bass bass, 3.2 bass bass]]es";
    assert_eq!(rows.join(", "), expected);
    assert_says(&notes, &["[[Ohio River]] on line 1", "[[Ohio]] on line 3"]);
}

#[test]
fn turkish_capitals_keep_their_dots() {
    assert_finds("tr", "ilik ışık", "İlik İLİK Işık IŞIK", "ILIK");
    trained("tr", "ilik,a,İlik kemikte\nilik,b,Terzi ilik dikti\n");
}

#[test]
fn vowel_points_and_attached_prepositions_do_not_hide_a_target() {
    assert_finds("he", "ספר", "סֵפֶר הספר ובספר מהספר הספרים", "מספר ספרייה");
    assert_finds("ar", "عين", "عَيْن العين بالعين", "معين");
    assert_finds("ru", "замок", "за\u{301}мок", "замокать");
    trained("he", "ספר,a,קראתי את הספר\nספר,b,זה סֵפֶר\n");
}

#[test]
fn a_non_breaking_hyphen_or_word_joiner_does_not_hide_a_target() {
    let (rows, _) =
        tag(&trained_on_words("en", "e-mail bank"), "e\u{2011}mails ba\u{2060}nk\u{2060}");
    assert_eq!(rows, ["1.1 e-mail e\u{2011}mails", "1.2 bank ba\u{2060}nk"]);
}

#[test]
fn detected_persian_is_stemmed() {
    let text = "او دیروز برای گرفتن پول به [[بانک]] رفت و چند کتاب هم خرید";
    let results = project("", &format!("بانک,a,{text}\nبانک,b,{text} باز\n")).run_into("run", &[]);
    assert_says(&results.to_string(), &["\"is_stemmed\":true"]);
}
