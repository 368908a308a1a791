//! The server over a real socket.

mod site;

use serde_json::{Value, json};
use site::{Answer, Site};

/// How many records a new catalogue has.
fn built_in() -> u64 {
    Site::new(|_| {}).get("/api/evidence").json()["total"].as_u64().unwrap()
}

const SHEET: &str =
    "id;game;date;place;type\nA/1;Póleis;300 BC;37,97 23,72;Artifact\nb;Tapata;;Orissa;\nc;Lost;1900;;\n";

impl Site {
    /// A new server, which knows only what this one left on the disk.
    fn restarted(self) -> Site {
        Site::in_home(self.home, |_| {})
    }

    fn wait_until_idle(&self) {
        while self.get("/api/jobs").json() != json!({ "study": null, "solve": null }) {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }

    /// Runs a study to its end, and gives its status.
    fn study(&self, design: &str) -> Value {
        assert_eq!(self.post("/api/study/start", design).status, 200);
        self.wait_until_idle();
        self.post("/api/study", design).json()
    }

    fn report(&self, id: &Value) -> Answer {
        self.get(&format!("/api/report?id={}", id.as_str().unwrap()))
    }
}

#[test]
fn pages_come_from_the_binary_under_a_strict_policy() {
    let site = Site::new(|_| {});
    for (path, status, kind) in [
        ("/", 200, "text/html"),
        ("/play/tapata", 200, "text/html"),
        ("/evidence/record?id=742", 200, "text/html"),
        ("/nowhere", 404, "text/html"),
        ("/app/main.js", 200, "text/javascript"),
        ("/app/../Cargo.toml", 404, "application/json"),
        ("/app/lib/types.d.ts", 404, "application/json"),
        ("/api/nowhere", 404, "application/json"),
        ("/api/view", 405, "application/json"),
    ] {
        let answer = site.get(path);
        assert_eq!(answer.status, status, "{path}");
        assert!(answer.head.contains(&format!("content-type: {kind}")), "{path}");
        assert!(answer.head.contains("default-src 'none'") && !answer.head.contains("unsafe-"), "{path}");
    }
    let head = site.get("/app/main.js").head;
    let tag = head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    assert_eq!(site.send("GET /app/main.js", &[&format!("If-None-Match: {tag}")], "").status, 304);
    assert!(
        site.send("GET /app/main.js", &["Accept-Encoding: gzip"], "").head.contains("content-encoding: gzip")
    );
}

#[test]
fn other_sites_are_kept_out() {
    let site = Site::new(|_| {});
    let import = |header: &str| site.send("POST /api/evidence/import?name=a.csv", &[header], SHEET);
    import("Host: other.test").is_refusal(403, "--name");
    for header in [
        "Origin: http://other.test",
        "Origin: null",
        "Origin: http://127.0.0.1:1",
        "Sec-Fetch-Site: cross-site",
    ] {
        import(header).is_refusal(403, "another site");
    }
    assert_eq!(site.get("/api/evidence").json()["total"], built_in());
    assert_eq!(site.send("GET /play/tapata", &["Sec-Fetch-Site: cross-site"], "").status, 200);
    assert_eq!(import(&format!("Origin: http://{}", site.address)).status, 200);
}

#[test]
fn a_server_that_others_can_reach_is_read_only() {
    for site in [
        Site::new(|options| options.kiosk = true),
        Site::new(|options| options.names.push("guti.test".into())),
    ] {
        site.post("/api/evidence/import?name=a.csv", SHEET).is_refusal(403, "read-only");
        site.post("/api/table/solve", r#"{"game": "kalah"}"#).is_refusal(403, "read-only");
        site.post("/api/study/start", r#"{"game": "kalah"}"#).is_refusal(403, "read-only");
        site.get("/api/reports").is_refusal(403, "read-only");
        site.get("/api/report?id=1").is_refusal(403, "read-only");
        site.post("/api/report/delete", r#"{"id": "1"}"#).is_refusal(403, "read-only");
        assert_eq!(site.post("/api/table", r#"{"game": "kalah"}"#).json()["needs"], Value::Null);
        assert_eq!(site.get("/api/settings").json()["read_only"], true);
        assert_eq!(site.get("/api/evidence").json()["total"], built_in());
    }
}

#[test]
fn requests_past_the_limits_are_refused_clearly() {
    let site = Site::new(|_| {});
    site.send("POST /api/view", &["Content-Length: 2000001"], "").is_refusal(413, "2 MB");
    site.send("POST /api/evidence/import?name=a", &["Content-Length: 64000001"], "").is_refusal(413, "64 MB");
    site.post("/api/analysis?time_ms=5001", r#"{"game": "kalah"}"#).is_refusal(400, "from 50 to 5000");
    assert_eq!(
        site.post("/api/analysis?time_ms=50", r#"{"game": "kalah"}"#).json()["moves"]
            .as_array()
            .unwrap()
            .len(),
        6
    );
    site.post("/api/view", &"[".repeat(100_000)).is_refusal(400, "faulty");
    site.post("/api/evidence/import?name=a.txt", "a letter").is_refusal(400, "holds no evidence");
    site.get("/api/evidence?from=soon").is_refusal(400, "from");
    site.get("/api/evidence?from=2&to=1").is_refusal(400, "Swap");
    site.get("/api/evidence?smell=sweet").is_refusal(400, "unknown field");
    site.get("/api/evidence/export/doc").is_refusal(400, "geojson");
    site.get("/api/evidence/record?id=none").is_refusal(404, "no record");
}

#[test]
fn an_import_is_previewed_listed_and_undone() {
    let site = Site::new(|_| {});
    let import =
        |options: &str, sheet: &str| site.post(&format!("/api/evidence/import?name=a.csv{options}"), sheet);
    let undo = |number: u32| site.post("/api/evidence/undo", &json!({ "import": number }).to_string());
    let total = || site.get("/api/evidence").json()["total"].clone();
    assert_eq!(
        (&import("&preview=true", SHEET).json()["added"][2]["line"], total()),
        (&json!(4), json!(built_in()))
    );
    import("", "id,game,date,place\n1,Go,1971,Ghana\n");
    // A program that sends new records under one name loses none.
    import("", "id,game\n2,Go\n");
    let edited = "id,game,date,place\n1,Go,1971,Sudan\n";
    let report = import("", edited).json();
    assert_eq!(
        report["changed"][0]["differences"],
        json!([{ "field": "location", "before": "Ghana", "after": "Sudan" }])
    );
    assert_eq!((&report["imports"][0]["replaces"], total()), (&json!(1), json!(built_in() + 2)));
    assert_eq!(site.get("/api/evidence/imports").json()[0]["followed_by"], 3);
    undo(1).is_refusal(409, "import 3");
    assert_eq!(undo(3).json()["changed"][0]["differences"][0]["after"], "Ghana");
    undo(3).is_refusal(404, "no import 3");
    assert_eq!(import("&keep_both=true&preview=true", edited).json()["added"][0]["id"], "1~a_4");
    assert_eq!(import("&replace=2", edited).json()["removed"][0]["id"], "2");
    import("&replace=1&keep_both=true", edited).is_refusal(400, "Give one");

    let shared = Site::new(|options| options.kiosk = true);
    shared.get("/api/evidence/imports").is_refusal(403, "read-only");
    shared.post("/api/evidence/undo", r#"{"import": 1}"#).is_refusal(403, "read-only");
}

#[test]
fn a_search_sums_up_what_it_finds() {
    let site = Site::new(|_| {});
    assert_eq!(
        site.post("/api/evidence/import?name=a.csv", SHEET).json()["added"].as_array().unwrap().len(),
        3
    );
    let all = site.get("/api/evidence").json();
    let fresh = Site::new(|_| {}).get("/api/evidence").json();
    let added =
        ["total", "unplaced", "undated"].map(|key| all[key].as_u64().unwrap() - fresh[key].as_u64().unwrap());
    assert_eq!(added, [3, 1, 1]);
    let orissa = all["places"].as_array().unwrap().iter().find(|place| place["region"]["name"] == "Orissa");
    assert_eq!(orissa.unwrap()["records"].as_array().unwrap().len(), 4);
    let artifacts = site.get("/api/evidence?type=artifact").json()["total"].clone();
    assert_eq!(all["facets"]["type"][0]["value"], "Ethnography");
    assert!(
        all["facets"]["type"]
            .as_array()
            .unwrap()
            .contains(&json!({ "value": "Artifact", "records": artifacts }))
    );
    for period in all["timeline"].as_array().unwrap() {
        let within = site.get(&format!("/api/evidence?from={}&to={}", period["from"], period["to"])).json();
        assert_eq!((&within["total"], &within["timeline"]), (&period["records"], &all["timeline"]));
    }

    assert_eq!(site.get("/api/evidence?type=artifact").json()["facets"]["type"], all["facets"]["type"]);
    assert_eq!(site.get("/api/evidence?words=pole").json()["total"], 1);
    assert_eq!(site.get("/api/evidence?words=pole+artifact").json()["total"], 0);
    assert_eq!(site.get("/api/evidence?game=tapata").json()["playable"]["id"], "tapata");
    assert_eq!(site.get("/api/evidence/record?id=a%2F1").json()["record"]["game"], "Póleis");
    let cited = site.get("/api/evidence/record?id=DLP.Evidence.741").json();
    assert_eq!(
        [&cited["record"]["game"], &cited["cited_by"][0]["game"]["id"]],
        ["Mawkar Katiya", "kanji-guti"]
    );

    let export = site.get("/api/evidence/export/csv?words=poleis").body;
    assert_eq!(export.lines().count(), 2);
    assert!(export.starts_with("\u{feff}id,"));
    assert_eq!(site.post("/api/evidence/import?name=again.csv", &export).json()["unchanged"], 1);
}

#[test]
fn one_game_is_solved_at_a_time_and_a_cancelled_one_resumes() {
    let site = Site::new(|_| {});
    let [small, large] =
        [json!({ "game": "kalah", "answers": { "seeds": "1" } }), json!({ "game": "tapata" })];
    let ask = |route: &str, choice: &Value| site.post(&format!("/api/table{route}"), &choice.to_string());
    let wait = |choice: &Value| loop {
        match ask("", choice).json() {
            status if status["progress"].is_null() => break status,
            _ => std::thread::sleep(std::time::Duration::from_millis(20)),
        }
    };
    assert!(ask("/solve", &large).json()["progress"].is_object());
    assert_eq!(ask("/solve", &large).status, 200);
    ask("/solve", &small).is_refusal(409, "Tapata");
    let trouble = || site.post("/api/analysis?time_ms=50", &large.to_string()).json()["trouble"].take();
    assert_eq!(trouble(), Value::Null);
    ask("/cancel", &large);
    let status = wait(&large);
    assert_eq!(
        [&status["resumes"], &status["problem"], &status["solution"]],
        [&json!(true), &Value::Null, &Value::Null]
    );
    assert!(trouble().as_str().unwrap().contains("unfinished"));

    let analyse = || site.post("/api/analysis", &small.to_string()).json();
    assert_eq!(analyse()["from_tables"], false);
    ask("/solve", &small);
    assert!(wait(&small)["solution"].as_str().unwrap().contains("The table has every position."));
    assert_eq!([&analyse()["from_tables"], &ask("", &small).json()["needs"]], [&json!(true), &Value::Null]);
    ask("/solve", &json!({ "game": "orissa-four-tigers", "answers": { "hops": "chain" } }))
        .is_refusal(400, "of memory");
}

#[test]
fn one_study_runs_at_a_time_and_a_faulty_one_is_refused() {
    let site = Site::new(|_| {});
    let [small, large] = [r#"{"game": "kalah", "games": 9}"#, r#"{"game": "tapata", "games": 9000000000}"#];
    site.post("/api/study", r#"{"game": "kalah", "games": -1}"#).is_refusal(400, "games");
    site.post("/api/study/start", r#"{"game": "kalah", "vary": ["hops"]}"#).is_refusal(400, "no question");
    assert!(site.post("/api/study/start", large).json()["progress"].is_object());
    site.post("/api/study/start", small).is_refusal(409, "a study of Tapata");
    site.post("/api/study/files", large).is_refusal(404, "Run it first");
    site.post("/api/study/cancel", large);
}

#[test]
fn running_work_is_found_and_cancelled_by_a_client_that_did_not_begin_it() {
    let site = Site::new(|_| {});
    let folder = site.home.path().join("games");
    std::fs::create_dir(&folder).unwrap();
    let tapata = guti_core::RuleFile::built_in("tapata").unwrap();
    std::fs::write(folder.join("mine.toml"), tapata.text_named("Mine").unwrap()).unwrap();
    site.post("/api/study/start", r#"{"game": "mine", "games": 9000000000}"#);
    site.post("/api/table/solve", r#"{"game": "mine", "answers": {"repetition": "none"}}"#);
    std::fs::remove_dir_all(folder).unwrap();

    let Value::Object(jobs) = site.get("/api/jobs").json() else { panic!() };
    assert_eq!([&jobs["study"]["title"], &jobs["solve"]["title"]], ["a study of Mine", "a solve of Mine"]);
    assert!(
        site.post("/api/move", r#"{"game": "kalah", "notes": {"side-1": "level 1"}}"#).json()["move"]
            .is_string()
    );
    site.post("/api/study/cancel", &jobs["study"]["request"].to_string());
    site.post("/api/table/cancel", &jobs["solve"]["request"].to_string());
    site.wait_until_idle();
    assert_eq!(site.get("/api/reports").json(), json!({ "reports": [], "problems": [] }));
}

const STUDIES: [&str; 2] = [r#"{"game": "kalah", "games": 9}"#, r#"{"game": "oware", "games": 5}"#];

#[test]
fn a_report_outlasts_other_studies_and_the_server_until_it_is_deleted() {
    let now = || std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
    let (site, began) = (Site::new(|_| {}), now());
    let first = site.study(STUDIES[0]);
    let files = site.post("/api/study/files", STUDIES[0]).json();
    assert!((began..=now()).contains(&first["report"]["finished_ms"].as_u64().unwrap()));
    assert!(first["page"].is_array() && files["csv"].as_str().unwrap().contains("wins.1"));
    let second = site.study(STUDIES[1]);

    let site = site.restarted();
    assert_eq!(site.get("/api/reports").json()["reports"], json!([second["report"], first["report"]]));
    assert_eq!(site.post("/api/study", STUDIES[0]).json(), first);
    assert_eq!(site.post("/api/study/files", STUDIES[0]).json(), files);
    let id = &first["report"]["id"];
    assert_eq!(
        site.report(id).json(),
        json!({ "report": first["report"], "page": first["page"], "files": files })
    );

    for _ in 0..2 {
        let left = site.post("/api/report/delete", &json!({ "id": id }).to_string()).json();
        assert_eq!(left["reports"], json!([second["report"]]));
    }
    site.report(id).is_refusal(404, "no such report");
    assert_eq!(site.post("/api/study", STUDIES[0]).json()["page"], Value::Null);
    let again = site.study(STUDIES[1]);
    assert_eq!(site.get("/api/reports").json()["reports"], json!([again["report"], second["report"]]));
}

#[test]
fn reports_that_the_disk_will_not_take_last_as_long_as_the_server() {
    let site = Site::new(|_| {});
    // Files in the folders' places stop even root from writing.
    for name in ["reports", "studies"] {
        std::fs::write(site.home.path().join(name), "").unwrap();
    }
    let [first, second] = STUDIES.map(|design| site.study(design));
    assert!(first["report"]["problem"].as_str().unwrap().contains("could not be saved"));
    assert_eq!(site.report(&first["report"]["id"]).json()["page"], first["page"]);
    let left = site.post("/api/report/delete", &json!({ "id": first["report"]["id"] }).to_string()).json();
    assert_eq!(left, json!({ "reports": [second["report"]], "problems": [] }));
}

#[test]
fn released_reports_open_and_damaged_or_newer_ones_are_named_and_left_alone() {
    let site = Site::new(|_| {});
    let (folder, released) = (site.home.path().join("reports"), include_str!("released/report-1.jsonl"));
    let files = [
        ("a-newer", r#"{"format": 2}"#),
        ("b-empty", ""),
        ("cut-short", &released[..released.find('\n').unwrap() + 9]),
        ("whole", released),
        ("../outside", released),
    ];
    let path = |id: &str| folder.join(format!("{id}.jsonl"));
    std::fs::create_dir(&folder).unwrap();
    files.iter().for_each(|(id, text)| std::fs::write(path(id), text).unwrap());

    let list = site.get("/api/reports").json();
    assert_eq!([&list["reports"], &list["problems"]].map(|each| each.as_array().unwrap().len()), [2, 2]);
    assert!(list["problems"][0].as_str().unwrap().contains("a-newer.jsonl is from a newer version"));
    assert!(list["problems"][1].as_str().unwrap().contains("b-empty.jsonl is damaged"));
    site.get("/api/report?id=cut-short").is_refusal(500, "cut-short.jsonl is damaged");
    site.get("/api/report?id=../outside").is_refusal(404, "no such report");
    site.post("/api/report/delete", r#"{"id": "../outside"}"#);
    let status = site.post("/api/study", STUDIES[0]).json();
    assert_eq!([&status["report"]["id"], &status["report"]["title"]], ["whole", "Kalah"]);
    assert!(status["page"].to_string().contains("guti study kalah"));

    site.study(STUDIES[1]);
    files.iter().for_each(|(id, text)| assert_eq!(std::fs::read_to_string(path(id)).unwrap(), *text));
}

#[test]
fn a_damaged_catalogue_does_not_stop_play() {
    let site = Site::new(|_| {});
    std::fs::write(site.home.path().join("catalogue.sqlite"), [7; 4096]).unwrap();
    site.get("/api/evidence").is_refusal(500, "Move it away");
    assert_eq!(site.post("/api/view", r#"{"saved": {"game": "oware"}}"#).json()["to_move"], "1");
}

#[test]
fn the_users_games_are_served_as_they_now_stand() {
    let site = Site::new(|_| {});
    let folder = site.home.path().join("games");
    let kalah = guti_core::RuleFile::built_in("kalah").unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.join(name), text).unwrap();
    let own = || {
        let mut list = site.get("/api/games").json();
        let games = list["games"].as_array().unwrap().iter().filter(|game| game["built_in"] == false);
        (games.map(|game| game["name"].clone()).collect::<Value>(), list["problems"].take())
    };
    assert_eq!(own(), (json!([]), json!([])));

    std::fs::create_dir(&folder).unwrap();
    write("mine.toml", &kalah.text_named("One").unwrap());
    write("../outside.toml", kalah.text());
    write("broken.toml", "format = 1\nname =");
    let (names, problems) = own();
    assert_eq!(names, json!(["One"]));
    assert!(problems[0].as_str().unwrap().contains("broken.toml:2:"), "{problems}");
    site.post("/api/rules", r#"{"game": "broken"}"#).is_refusal(400, "broken.toml:2:");
    site.post("/api/rules", r#"{"game": "mime"}"#).is_refusal(400, "Did you mean `mine`?");
    site.post("/api/rules", r#"{"game": "../outside"}"#).is_refusal(400, "there is no game");

    let saved = site.post("/api/view", r#"{"saved": {"game": "Mine"}}"#).json()["saved"].take();
    let begun = json!({ "game": saved["game"], "rule_file": saved["rule_file"] }).to_string();
    let shown = |choice: &str| {
        let rules = site.post("/api/rules", choice).json();
        json!([rules["name"], rules["edited"]])
    };
    assert_eq!(shown(&begun), json!(["One", null]));
    write("mine.toml", &kalah.text_named("Two").unwrap());
    assert_eq!(own().0, json!(["Two"]));
    assert_eq!(shown(r#"{"game": "mine"}"#), json!(["Two", null]));
    assert_eq!(shown(&begun), json!(["One", true]));
    std::fs::remove_file(folder.join("mine.toml")).unwrap();
    assert_eq!((own().0, shown(&begun)), (json!([]), json!(["One", null])));
}

#[test]
fn a_shared_server_does_not_say_where_its_games_are() {
    let site = Site::new(|options| options.kiosk = true);
    std::fs::create_dir_all(site.home.path().join("games/odd.toml")).unwrap();
    let list = site.get("/api/games").json();
    assert!(list["problems"][0].as_str().unwrap().starts_with("games"), "{}", list["problems"]);
}

#[test]
fn every_described_route_answers_and_every_schema_is_defined() {
    let site = Site::new(|_| {});
    let answer = site.get("/api/openapi.json");
    let description = answer.json();
    for reference in answer.body.split(r##""$ref":"#"##).skip(1) {
        assert!(description.pointer(reference.split('"').next().unwrap()).is_some(), "{reference}");
    }
    for (path, item) in description["paths"].as_object().unwrap() {
        let method = item.as_object().unwrap().keys().next().unwrap().to_uppercase();
        let status = site.send(&format!("{method} {}", path.replace("{format}", "json")), &[], "").status;
        assert!(status == 200 || status == 400, "{path}: {status}");
    }
}
