//! `verify` and rule tests can fail: wrong digests, nothing to verify, and expectations with slips in them.

use crate::support::*;

#[test]
fn strict_wants_every_digest_to_be_there_and_to_match() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["#####", "#@.E#", "#####"]));
    project.run(&["a", "--input", "right*9", "--record", "scenarios/a.replay"]);
    assert_eq!(project.rockery(&["verify", "--strict"]).out, "1 passed, 0 failed\n");
    let recorded = project.read("scenarios/a.replay");
    let (head, digests) = recorded.split_once("digests = '''\n").unwrap();
    let digests = digests.trim_end_matches(['\'', '\n']);
    for (changed, says) in [
        (format!("{}000{}", &digests[..3], &digests[6..]), "first at tick 1"),
        (digests[..6].into(), "it has 2 digests"),
        (format!("{digests}000"), "digests for the"),
        (String::new(), "it has no digests"),
    ] {
        project.write("scenarios/a.replay", format!("{head}digests = '{changed}'\n"));
        assert_eq!(project.rockery(&["verify"]).status, 0);
        let strict = project.rockery(&["verify", "--strict"]);
        assert_eq!((strict.status, strict.out.as_str()), (1, "0 passed, 1 failed\n"));
        assert_mentions(&strict.err, &[says]);
    }
    std::fs::remove_file(project.path("scenarios/a.replay")).unwrap();
    assert_mentions(&project.rockery(&["verify", "--strict"]).err, &["no solution and no rule test"]);
}

#[test]
fn a_slip_in_a_rule_test_never_passes() {
    let project = Project::new();
    let head = "format = 1\ntheme = 'boulder'\n";
    for (test, says) in [
        ("[[test]]\nmap.cave = '#@.#'\nthen.map.cave = '#@.#OOO'", "found this map"),
        ("[[test]]\nmap.cave = '#@.#'\nthen.count.earth = { min = 1, mx = 0 }", "unknown key `mx`"),
        ("[[test]]\nmap.cave = '#@O#'\nshare = [0, 0]\nthen.outcome = 'wno'", "did you mean `won`"),
        (
            "[[test]]\nmap.cave = '#@O#'\nshare = [0, 0]\nthen.objects = [{ kind = 'stone', faling = true }]",
            "did you mean `falling`",
        ),
        ("[[tests]]\nmap.cave = '#@.#'\nthen.tick = 0", "did you mean `test`"),
    ] {
        // The project has nothing but this test.
        project.write("tests/t.toml", format!("{head}{test}\n"));
        let done = project.rockery(&["verify"]);
        assert_eq!(done.out, "0 passed, 1 failed\n", "{test}");
        assert_mentions(&done.err, &[says]);
    }
    for always_true in ["share = [0, 1]\nthen.tick = 5", "then.sounds = []", "then.reason = ''"] {
        project.write("tests/t.toml", format!("{head}[[test]]\nmap.cave = '#@.#'\n{always_true}\n"));
        assert_mentions(&project.check(&[]).concat(), &[" warning "]);
    }
}
