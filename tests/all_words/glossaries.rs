//! A user's own table of definitions.

use super::answers;
use crate::support::data::bank_rows;
use crate::support::{Project, accuracy, assert_says, repository, system};

const GLOSSARY: &str = "word,sense,definition,example\n\
    bank,money,a firm that holds savings,\n\
    bank,shore,the side of a river,\n\
    ratón,animal,roedor pequeño que come queso,El gato cazó un ratón.\n\
    ratón,mando,aparato que mueve el cursor de la pantalla,\n";

fn project(glossary: &str) -> Project {
    let test = "ratón,animal,El ratón se llevó el queso.\nratón,mando,Mueve el ratón y mira la pantalla.\n";
    let project = Project::on_rows(&bank_rows(12), test);
    let experiment =
        project.read("exp.yaml") + "inventory: glossary.csv\nclassifiers: [lesk, knn]\n";
    project.write("exp.yaml", experiment).write("glossary.csv", glossary);
    project
}

#[test]
fn the_quick_start_answers_words_that_have_no_labels() {
    let project = Project::new();
    project.succeed(&["run", &repository("experiments/quickstart-glossary.yaml"), "--out", "run"]);
    let results = project.results("run");
    assert!(accuracy(&results, "ensemble") > accuracy(&results, "baseline") + 0.2);
}

#[test]
fn a_glossary_may_be_in_any_language_and_goes_into_a_kit() {
    let project = project(GLOSSARY);
    project.run_into("run", &[]);
    assert!(answers(&project, "run", "ensemble").values().eq(["animal", "mando"]));
    project.write("course.yaml", project.read("exp.yaml").replace(", test: test.csv", ""));
    project.succeed(&["split", "course.yaml", "--out", "course"]);
    std::fs::remove_file(project.path("glossary.csv")).unwrap();
    project.succeed(&["run", "course/private/experiment.yaml", "--out", "graded"]);
    assert!(system(&project.results("graded"), "lesk")["failure"].is_null());
}

#[test]
fn a_faulty_glossary_is_refused_with_its_cause() {
    for (glossary, cause) in [
        (GLOSSARY.replace("definition", "meaning"), "no column is headed \"definition\""),
        (format!("{GLOSSARY}bank,shore,a slope,\n"), "another definition at"),
        (format!("{GLOSSARY}bank,row,,\n"), "needs a definition or an example"),
        (GLOSSARY.replace(",money,", ",1,").replace(",shore,", ",2,"), "use the same names"),
    ] {
        project(&glossary).fail(&["run", "exp.yaml"], &[cause]);
    }
}

#[test]
fn a_reader_of_the_dictionary_is_skipped_without_one() {
    let project = project(GLOSSARY);
    let summary =
        project.succeed(&["run", "exp.yaml", "--set", "inventory=null", "--set", "data.test=null"]);
    assert_says(&summary, &["Skipped for want of an `inventory`: lesk"]);
}
