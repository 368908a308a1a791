//! Selecting by country, family, mechanism, area and pattern, and mapping what is selected.

use std::collections::BTreeSet;

use guti_core::Random;
use guti_evidence::overview::Map;
use guti_evidence::{Area, Batch, Catalogue, Facet, Point, Query, Record};

const SHEET: &str = "id,game,date,place,content\n\
    addis,Lamlameta,1950,\"9.03, 38.74\",The last counter is sown\n\
    named,Senet,1200 BC,Ethiopia,A counter fell last\n\
    maseru,Go,,\"-29.31, 27.48\",Tigers or goats\n\
    shore,Tapata,1990,\"19.70, 85.95\",Sowing by the sea\n\
    ocean,Go,1800,\"0.0, -30.0\",A leopard\n\
    fiji,Go,1900,\"-16.80, -179.97\",\n\
    wide,Go,100,Mesopotamia,\n\
    levant,Go,100,Southern Levant,\n\
    inside,Go,100,Orissa,\n";

fn with_catalogue(test: impl FnOnce(&Catalogue)) {
    let folder = tempfile::tempdir().unwrap();
    let mut catalogue = Catalogue::open(&folder.path().join("catalogue.sqlite")).unwrap();
    catalogue.import(&[Batch::read("finds.csv", SHEET.as_bytes()).unwrap()]).unwrap();
    test(&catalogue);
}

fn query(change: impl FnOnce(&mut Query)) -> Query {
    let mut query = Query::default();
    change(&mut query);
    query
}

/// The ids of the sheet's records that are found.
fn found(catalogue: &Catalogue, change: impl FnOnce(&mut Query)) -> String {
    let records = catalogue.search(&query(change)).unwrap();
    records
        .into_iter()
        .filter(|record| record.file.is_some())
        .map(|record| record.id)
        .collect::<Vec<_>>()
        .join(" ")
}

fn any(facet: Facet, values: &[&str]) -> impl FnOnce(&mut Query) {
    move |query| query.any_of.push(values.iter().map(|&value| (facet, value.to_owned())).collect())
}

#[test]
fn points_and_regions_get_todays_country() {
    with_catalogue(|catalogue| {
        let ids = ["addis", "named", "maseru", "shore", "ocean", "fiji", "wide", "levant", "inside", "1425"];
        let countries = ids.map(|id| catalogue.get(id).unwrap().unwrap().countries().join(" "));
        assert_eq!(
            countries,
            ["Ethiopia", "Ethiopia", "Lesotho", "India", "", "Fiji", "", "", "India", "Ethiopia"]
        );
        assert_eq!(found(catalogue, any(Facet::Country, &["ethiopia", "LESOTHO"])), "addis named maseru");
        assert_eq!(found(catalogue, any(Facet::Part, &["south asia"])), "shore inside");
        let count = |name| catalogue.count(&query(any(Facet::Country, &[name]))).unwrap();
        assert!(count("Ceylon") > 0 && count("Ceylon") == count("Sri Lanka"));
    });
}

#[test]
fn a_record_has_its_games_family_and_mechanisms() {
    with_catalogue(|catalogue| {
        assert_eq!(found(catalogue, any(Facet::Family, &["sowing"])), "addis shore");
        assert_eq!(found(catalogue, any(Facet::Mechanism, &["relay", "stacks"])), "shore");
    });
}

#[test]
fn a_pattern_has_operators_and_plain_words_have_none() {
    with_catalogue(|catalogue| {
        let matching = |pattern: &str| found(catalogue, |query| query.pattern = pattern.to_owned());
        let plainly = |words: &str| found(catalogue, |query| query.words = words.to_owned());
        assert_eq!(
            [matching("\"last counter\""), matching("“last count*”"), plainly("\"last counter\"")],
            ["addis", "addis", "addis named"]
        );
        assert_eq!(
            [matching("tigers OR leopard"), plainly("tigers OR leopard"), plainly("tigers OR goats")],
            ["maseru ocean", "", "maseru"]
        );
        assert_eq!(
            [matching("sow*"), plainly("sow*"), matching("sow* sea OR tigers")],
            ["addis shore", "", "shore"]
        );
        assert_eq!([matching("NOT leopard"), matching("text:leopard"), matching("-- ()")], ["", "", ""]);
        for (pattern, fix) in [
            ("\"last", "closing"),
            ("OR a", "each side"),
            ("a OR", "each side"),
            ("a OR OR b", "each side"),
            ("s*w", "end a word"),
        ] {
            let error = catalogue.search(&query(|query| query.pattern = pattern.to_owned())).unwrap_err();
            assert!(error.to_string().contains(fix), "{pattern}: {error}");
        }
    });
}

#[test]
fn an_area_is_a_box_or_an_outline_and_may_cross_the_date_line() {
    with_catalogue(|catalogue| {
        let within = |area: &str| found(catalogue, |query| query.area = Some(area.parse().unwrap()));
        assert_eq!(
            ["6,68,36,98", "-20,170,-10,-170", "0,30;20,30;0,60", "0,-30,0,-30"].map(within),
            ["shore inside", "fiji", "addis named", "ocean"]
        );
    });
    for text in ["", "1,2,3", "36,68,6,98", "0,0;1,1", "NaN,0,1,1", "0,0;95,1;1,1", &"1,1;".repeat(200)] {
        assert!(text.parse::<Area>().unwrap_err().to_string().contains("south,west,north,east"), "{text}");
    }
}

#[test]
fn sql_selects_and_sorts_what_a_plain_filter_would() {
    with_catalogue(|catalogue| {
        let (all, mut random) = (catalogue.search(&Query::default()).unwrap(), Random::new(1, 0));
        let countries: Vec<&str> =
            BTreeSet::from_iter(all.iter().flat_map(Record::countries)).into_iter().collect();
        let mut sizes = 0;
        for _ in 0..30 {
            let names = [(); 20].map(|()| countries[random.below(countries.len() as u32) as usize]);
            let [south, west] = [60, 140].map(|span| f64::from(random.below(span)) - f64::from(span) * 0.6);
            let is_inside = |point: Point| {
                (south..=south + 50.0).contains(&point.latitude)
                    && (west..=west + 100.0).contains(&point.longitude)
            };
            let mut wanted: Vec<&Record> = all
                .iter()
                .filter(|record| record.countries().iter().any(|name| names.contains(name)))
                .collect();
            wanted.retain(|record| record.spots().iter().any(|spot| is_inside(spot.0)));
            wanted
                .sort_by_key(|record| record.date_from.or(record.date_to).map_or(i32::MAX, |date| date.year));
            let mut asked = query(any(Facet::Country, &names));
            (asked.area, asked.by_date) =
                (Some(format!("{south},{west},{},{}", south + 50.0, west + 100.0).parse().unwrap()), true);
            assert_eq!(catalogue.search(&asked).unwrap().iter().collect::<Vec<_>>(), wanted);
            sizes += wanted.len();
        }
        assert!(sizes > 100);
    });
}

#[test]
fn a_map_has_games_and_records_in_the_colours_of_their_rules() {
    with_catalogue(|catalogue| {
        let mut asked = query(any(Facet::Country, &["India"]));
        asked.to_year = Some(1995);
        let map = Map::of(catalogue, &asked, Some("relay")).unwrap();
        let value = |id: &str| map.games.iter().find(|game| game.id == id).map(|game| game.value.as_deref());
        assert_eq!(
            ["kanji-guti", "orissa-one-tiger", "tapata"].map(value),
            [Some(Some("from the next hole")), Some(None), None]
        );
        assert!(map.csv().contains("\nrecord,shore,Tapata,India,19.7,85.95,,1990,1990,from the last hole\n"));
        let spots: usize = map.records.iter().map(|(record, _)| record.spots().len()).sum();
        assert_eq!(map.svg().matches("<g><title>").count(), map.games.len() + spots);
        assert!(Map::of(catalogue, &asked, Some("rely")).err().unwrap().to_string().contains("`relay`"));
    });
}

#[test]
fn every_game_has_years_and_countries_that_can_be_selected() {
    with_catalogue(|catalogue| {
        for game in Map::of(catalogue, &Query::default(), None).unwrap().games {
            let about = guti_core::RuleFile::built_in(&game.id).unwrap().about().clone();
            assert_eq!(game.year_from.or(game.year_to).is_some(), about.date.is_some(), "{}", game.id);
            assert!(
                game.countries.iter().all(|name| guti_evidence::Region::named(name).is_some()),
                "{}",
                game.id
            );
        }
    });
}
