//! Duels replayed from scripted faces.

use oddsmith_core::ScriptedDice;
use oddsmith_core::duel::{
    Allocation, Campaign, Duel, Ending, Event, Fate, Plan, Rules, RulesBuilder,
};

fn duel(rules: RulesBuilder, a: &str, b: &str) -> Duel {
    Duel::new(rules.build().unwrap(), a.parse().unwrap(), b.parse().unwrap()).unwrap()
}

#[track_caller]
fn scripted<T>(faces: &[i64], play: impl FnOnce(&mut ScriptedDice) -> T) -> T {
    let mut dice = ScriptedDice::new(faces.to_vec());
    let result = play(&mut dice);
    dice.finish().unwrap();
    result
}

#[track_caller]
fn wounds(rules: RulesBuilder, a: &str, b: &str, faces: &[i64]) -> [u32; 2] {
    scripted(faces, |dice| {
        rules.build().unwrap().round([a.parse().unwrap(), b.parse().unwrap()], dice)
    })
}

#[track_caller]
fn ending(rules: RulesBuilder, a: &str, b: &str, faces: &[i64]) -> ([Fate; 2], [u32; 2], u32) {
    let Ending { fates, dice, rounds, .. } = scripted(faces, |dice| duel(rules, a, b).play(dice));
    (fates, dice, rounds)
}

#[test]
fn an_exchange_goes_back_and_forth() {
    let mut events = Vec::new();
    let duel = duel(Rules::builder(), "1T1P1R", "1T1P1R");
    let ending =
        scripted(&[6, 5, 5, 4, 6, 4], |dice| duel.tell(1, dice, |event| events.push(event)));
    let expected = [
        "Thrust { side: A, face: 6, works: true }",
        "Thrust { side: B, face: 5, works: false }",
        "Parry { side: B, face: 5, works: true }",
        "Riposte { side: B, face: 4, works: true }",
        "Parry { side: A, face: 6, works: true }",
        "Riposte { side: A, face: 4, works: true }",
        "Wound { side: B }",
    ];
    assert!(matches!(events[0], Event::Round { number: 1, .. }));
    assert_eq!(events[1..].iter().map(|event| format!("{event:?}")).collect::<Vec<_>>(), expected);
    assert_eq!((ending.fates, ending.dice), ([Fate::Standing; 2], [3, 2]));
}

#[test]
fn each_rule_of_a_round() {
    let rules = Rules::builder;
    assert_eq!(
        wounds(rules(), "2T", "1P1R", &[6, 6, 4]),
        [0, 2],
        "a failed parry is spent, and earns no riposte"
    );
    assert_eq!(wounds(rules(), "2T", "2P1R", &[6, 6, 5, 3, 5]), [0, 0], "a riposte is spent once");
    assert_eq!(wounds(rules(), "3T", "1T", &[6, 6, 6, 6]), [1, 3], "wounds are not capped");
    assert_eq!(wounds(rules().one_threat(), "3T", "1R", &[6, 6, 1]), [0, 1]);
    assert_eq!(wounds(rules().pooled_parries(), "2T", "3P2R", &[1, 5, 2, 6, 6, 4]), [1, 1]);
    assert_eq!(
        wounds(rules().pooled_parries(), "1T", "2P2R", &[5, 6, 1]),
        [0, 0],
        "an idle parry earns no riposte"
    );
    assert_eq!(
        wounds(
            rules().sides(8).thrust_on(7).parry_on(8).riposte_on(2),
            "2T",
            "2P1R",
            &[7, 8, 7, 8, 2]
        ),
        [1, 1]
    );
}

#[test]
fn each_way_to_go_out() {
    use Fate::{Dead, Standing, Yielded};
    let rules = Rules::builder;
    assert_eq!(ending(rules(), "1T", "2T", &[1, 1, 1, 6, 1, 1, 6, 6]), ([Dead, Dead], [0, 0], 3));
    assert_eq!(
        ending(rules().yield_at(1), "2T", "2T", &[6, 1, 6, 1]),
        ([Yielded, Yielded], [1, 1], 1)
    );
    assert_eq!(ending(rules().yield_at(2), "1T", "3R", &[6, 6]), ([Standing, Yielded], [1, 1], 2));
    assert_eq!(
        ending(rules().yield_behind(1), "3T", "2R", &[1, 1, 1, 6, 1, 1]),
        ([Standing, Yielded], [3, 1], 2),
        "only after a wound"
    );
    assert_eq!(
        ending(rules().yield_behind(2), "3T", "3R", &[6, 1, 1, 6, 1, 1]),
        ([Standing, Yielded], [3, 1], 2)
    );
}

#[test]
fn a_duel_in_which_nobody_can_be_struck_ends_at_once() {
    let undecided = [Fate::Standing; 2];
    assert_eq!(ending(Rules::builder(), "3P", "3P", &[]), (undecided, [3, 3], 0));
    assert_eq!(ending(Rules::builder().parry_on(1), "1T1P", "1T1P", &[]), (undecided, [2, 2], 0));
    assert_eq!(ending(Rules::builder().parry_on(1), "1T1P", "1P1R", &[]), (undecided, [2, 2], 0));
    assert_eq!(ending(Rules::builder(), "2T,1P", "1P1R", &[6, 1, 5, 4]), (undecided, [1, 2], 1));
}

#[test]
fn plans_shrink_ripostes_first() {
    let splits = |text: &str| {
        let plan: Plan = text.parse().unwrap();
        (1..=plan.dice()).rev().map(|dice| plan.mix(dice, 1)[0].0.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(splits("1t2p 1r"), ["1T2P1R", "1T2P0R", "1T1P0R", "1T0P0R"]);
    assert_eq!(splits("1P1R,4T"), ["4T0P0R", "3T0P0R", "0T1P1R", "0T1P0R"]);
    assert_eq!(
        Allocation::all(2).unwrap().iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["2T0P0R", "1T1P0R", "1T0P1R", "0T2P0R", "0T1P1R", "0T0P2R"]
    );
}

#[test]
fn a_random_plan_draws_each_round() {
    assert_eq!(
        ending(Rules::builder(), "random:1", "1R", &[2, 1, 6]),
        ([Fate::Standing, Fate::Dead], [1, 0], 2)
    );
    assert_eq!(
        "Random:2"
            .parse::<Plan>()
            .unwrap()
            .mix(2, 9)
            .iter()
            .map(|(_, weight)| weight)
            .sum::<f64>()
            .round(),
        1.0
    );
}

#[test]
fn a_bad_plan_is_pointed_at() {
    for (text, spot) in [
        ("3T,1T0X", "0X"),
        ("3T1T", "1T"),
        ("2T1", "1"),
        ("T", "T"),
        ("0T", "0T"),
        ("2T,21P", "21P"),
        ("2T,1T1P", "2T,1T1P"),
        ("random", "random"),
        ("bold:3", "bold:3"),
    ] {
        let error = text.parse::<Plan>().unwrap_err();
        assert_eq!(error.spot().map(|(text, span)| &text[span]), Some(spot), "{error}");
    }
    assert!(
        Duel::new(Rules::default(), "13T".parse().unwrap(), "random:2".parse().unwrap()).is_err()
    );
    assert!(
        Rules::builder().sides(5).build().is_err()
            && Rules::builder().yield_behind(0).build().is_err()
    );
}

#[test]
fn a_week_is_a_duel_then_rest_then_a_passion() {
    let week = |dice, faces: &[i64]| {
        let campaign = Campaign::new(dice)
            .unwrap()
            .with_foes([1, 2])
            .unwrap()
            .with_duel_chance(1.0)
            .unwrap()
            .with_passion_chance(1.0)
            .unwrap();
        let fight = |[held, foe]: [u32; 2], dice: &mut ScriptedDice| {
            duel(Rules::builder().yield_at(2), &format!("1T{}R", held - 1), &format!("{foe}T"))
                .play(dice)
        };
        let hero = scripted(faces, |dice| campaign.week(campaign.hero(), dice, fight));
        (hero.full, hero.held, hero.wins)
    };
    assert_eq!(week(3, &[1, 6, 1]), (4, 4, 1));
    assert_eq!(week(3, &[2, 1, 6, 6]), (4, 3, 0));
    assert_eq!(week(1, &[1, 6, 6]), (1, 0, 0));
    assert_eq!(week(12, &[1, 6, 6]), (12, 12, 1));
}
