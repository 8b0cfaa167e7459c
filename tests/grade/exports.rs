//! Course sites' exports, and rosters.

use std::process::Command;

use super::*;

const LAB: [&str; 6] =
    ["--roster", "lab/roster.csv", "--scheme", "lab/scheme.yaml", "--out", "out"];

/// Grades nine simulated students, and gives the lines of the grade book.
fn grade_simulated(site: &str, as_zip: bool, more: &[&str]) -> Vec<String> {
    let project = Project::on_sample("classifiers: [knn]\n");
    let mut script = Command::new(repository("scripts/simulate-class"));
    assert!(script.arg("9").arg(project.path("lab")).arg(site).status().unwrap().success());
    let folder = project.path("lab/submissions");
    let files =
        walkdir::WalkDir::new(&folder).into_iter().flatten().filter(|it| it.path().is_file());
    let files = Vec::from_iter(files.map(walkdir::DirEntry::into_path));
    let members = files.iter().map(|file| {
        (file.strip_prefix(&folder).unwrap().to_str().unwrap(), fs::read(file).unwrap())
    });
    project.write("export.zip", zip_of(&Vec::from_iter(members)));
    let given = if as_zip { "export.zip" } else { "lab/submissions" };
    project.run(&[&["grade", "exp.yaml", given], &LAB[..], more].concat()).expect_status(3);

    let grades = grades(&project);
    assert_eq!(grades.len(), 9, "{grades:#?}");
    let of = |number: usize| {
        grades.values().find(|row| row["student"].contains(&format!("00{number}"))).unwrap()
    };
    for number in 1..=9 {
        let row = of(number);
        assert_eq!(row["rank"].is_empty(), [6, 8].contains(&number), "{row:?}");
        assert_eq!(row["late"] == "yes", number == 3, "{row:?}");
        assert!(project.path(&format!("out/feedback/{}.html", row["submission"])).exists());
    }
    assert_says(&of(6)["failure"], &["no code", "report.pdf"]);
    assert_eq!([&of(8)["failure"], &of(8)["mark"]], ["not handed in", "0"]);
    assert!(of(4)["mark"] == of(5)["mark"] && of(4)["alias"] == of(5)["alias"]);
    assert!(
        !of(4)["alike"].contains("pair")
            && row(&project, "out/board.json", "pair-1")["rank"].is_u64()
    );
    assert!(!all_in(&project, "out/publish").contains("student"));

    let book = project.read("out/gradebook.csv");
    let lines = Vec::from_iter(book.trim_start_matches('\u{feff}').lines().map(str::to_owned));
    let out_of = if site == "github" { 100.0 } else { 50.0 };
    for (line, number) in lines[lines.len() - 9..].iter().zip(1..) {
        let mark: f64 = line.rsplit(',').next().unwrap().trim_matches('"').parse().unwrap_or(0.0);
        let expected = of(number)["mark"].parse::<f64>().unwrap() * out_of / 100.0;
        assert!(line.contains(&format!("00{number}")) && (mark - expected).abs() < 0.006, "{line}");
    }
    lines
}

#[test]
fn every_student_of_a_canvas_export_gets_one_right_row() {
    let book = grade_simulated("canvas", true, &["--column", "lab 2"]);
    assert_eq!(book[0], "Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (502)");
    assert_eq!(book[1], "    Points Possible,,,,,50");
}

#[test]
fn every_student_of_a_moodle_export_gets_one_right_row() {
    let book = grade_simulated("moodle", true, &[]);
    assert_eq!(book[0], "Identifier,Full name,Email address,Last modified (grade),Grade");
    assert!(book[1].starts_with("Participant 1001,student 001,s_001@example.org,"));
}

#[test]
fn every_student_of_a_blackboard_export_gets_one_right_row() {
    let book = grade_simulated("blackboard", false, &[]);
    assert!(book[0].ends_with(r#""Username","Student ID","Lab 2 [Total Pts: 50 Score] |502""#));
}

#[test]
fn every_student_of_a_github_classroom_gets_one_right_row() {
    assert_eq!(grade_simulated("github", true, &[])[0], "github_username,roster_identifier,Mark");
}

#[test]
fn files_get_their_own_names_back_and_the_latest_upload_counts() {
    let project = Project::on_sample("classifiers: []\n");
    let embeds =
        r#"assert_eq!([include_str!("groups.txt"), include_str!("part-2.txt")], ["new", "own"]);"#;
    project
        .write("class/owl_11_98_mine.rs", "fn")
        .write("class/owl_11_99_groups.txt", "old")
        .write("class/owl_11_100_groups-1.txt", "new")
        .write("class/owl_11_101_part-2.txt", "own")
        .write("class/owl_11_102_mine-1.rs", classifier(embeds, ""))
        .write("class/owl_12_103_first.rs", classifier("unfinished", ""))
        .write(
            "class/owl_LATE_12_104_all.zip",
            zip_of(&[("plugins/last.rs.txt", scaffold("classifier"))]),
        )
        .write("class/elk_13_105_mine.py", "print('a script')")
        .write("class/fox_14_text.html", "<p>Sorry.</p>");
    grade(&project, &[]).expect_status(3);
    let grades = grades(&project);
    assert_eq!(Vec::from_iter(grades.keys()), ["elk-13", "fox-14", "owl-11", "owl-12"]);
    assert_eq!([&grades["owl-11"]["failure"], &grades["owl-11"]["late"]], ["", ""]);
    assert_eq!([&grades["owl-12"]["failure"], &grades["owl-12"]["late"]], ["", "yes"]);
    assert_says(&grades["elk-13"]["failure"], &["is not a sensemble plugin"]);
    assert_says(&grades["fox-14"]["failure"], &["no code"]);
    assert_says(&project.read("out/gradebook.csv"), &["Student,ID,Section,Mark", "owl,11,,20"]);
    assert!(!all_in(&project, "out/publish").contains("owl"));
}

/// The alias that each file gets. The files hold no code, so nothing is compiled.
fn aliases(files: &[&str], roster: &str) -> Result<Vec<String>, String> {
    let project = Project::on_sample("classifiers: []\n");
    files.iter().for_each(|file| _ = project.write(&format!("class/{file}"), ""));
    project.write("roster.csv", roster);
    let output = grade(&project, &["--roster", "roster.csv"]);
    if output.status == Some(1) {
        return Err(output.stderr);
    }
    let grades = grades(&project);
    let alias = |file: &&str| {
        let row = grades.values().find(|row| file.split('/').any(|part| part == row["file"]));
        row.unwrap()["alias"].split('-').next().unwrap().to_owned()
    };
    Ok(files.iter().map(alias).collect())
}

#[test]
fn a_roster_matches_by_id_login_or_name() {
    let canvas = ["owlred_11_1_a.pdf", "foxgrey_12_2_a.pdf", "élanbrun_13_3_a.pdf"];
    let roster = "submission,alias\n11,a\nGrey Fox,b\n\"E\u{301}lan, Brun\",c\n";
    assert_eq!(aliases(&canvas, roster).unwrap(), ["a", "b", "c"]);

    let github = ["lab-red-owl/a.pdf", "lab-owl/a.pdf", "lab-grey-fox/a.pdf"];
    let roster = "login,alias\nowl,a\nRed-Owl,b\nfox,c\n";
    assert_eq!(aliases(&github, roster).unwrap(), ["b", "a", "anonymous"]);

    // Moodle's numbers are not the students' own.
    let moodle = ["Red Owl_1_assignsubmission_file_/a.pdf", "Elk_3_assignsubmission_file_/a.pdf"];
    let roster = "id,name,alias\n1,Grey Fox,a\n2,Red Owl,b\n3,Brown Hare,c\n";
    assert_eq!(aliases(&moodle, roster).unwrap(), ["b", "anonymous"]);
    let groups = ["Reds_2_assignsubmission_file/a.pdf"];
    let worksheet = "Identifier,Group,Grade,alias\nParticipant 1,Reds,,a\nParticipant 2,Blues,,b\n";
    assert_eq!(aliases(&groups, worksheet).unwrap(), ["a"]);
}

#[test]
fn a_doubtful_match_is_an_error() {
    let namesakes = ["owlred_11_1_a.pdf", "owlred_12_2_a.pdf"];
    let error = aliases(&namesakes, "name,alias\nRed Owl,a\n").unwrap_err();
    assert_says(&error, &["line 2", "owlred 11", "owlred 12"]);
    let error = aliases(&namesakes[..1], "name,login\nRed Owl,a\nRed Owl,b\n").unwrap_err();
    assert_says(&error, &["owlred 11", "line 2 or line 3"]);
    assert_eq!(
        aliases(&namesakes, "id,name,alias\n12,Red Owl,a\n11,Red Owl,b\n").unwrap(),
        ["b", "a"]
    );
}
