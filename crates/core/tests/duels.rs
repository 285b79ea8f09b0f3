//! Duels replayed from scripted faces.

use oddsmith_core::duel::{
    Allocation, Campaign, Duel, Ending, Event, Fate, Plan, Rules, RulesBuilder,
};
use oddsmith_core::{ScriptedDice, Side};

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
        scripted(&[6, 5, 5, 4, 6, 4], |dice| duel.tell_within(1, dice, |event| events.push(event)));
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

#[test]
fn the_dead_fight_no_more_and_a_quiet_week_has_no_duel() {
    let campaign =
        Campaign::new(1).unwrap().with_duel_chance(1.0).unwrap().with_passion_chance(0.0).unwrap();
    let fight = |_, dice: &mut ScriptedDice| duel(Rules::builder(), "1T", "1T").play(dice);
    let dead = scripted(&[1, 1, 6], |dice| campaign.week(campaign.hero(), dice, fight));
    assert_eq!((dead.held, scripted(&[], |dice| campaign.week(dead, dice, fight))), (0, dead));
    let quiet = campaign.with_duel_chance(0.0).unwrap();
    assert_eq!(scripted(&[], |dice| quiet.week(quiet.hero(), dice, fight)), quiet.hero());
}

#[test]
fn a_campaign_and_a_duel_give_back_what_they_were_made_of() {
    let campaign = Campaign::new(3).unwrap().with_foes([2, 5]).unwrap().with_weeks(9).unwrap();
    assert_eq!(
        (campaign.foes(), campaign.weeks(), campaign.duel_chance(), campaign.passion_chance()),
        (&[2, 5][..], 9, 0.25, 0.05)
    );
    let duel = duel(Rules::builder().one_threat(), "20T", "13P");
    assert!(duel.rules().one_threat() && duel.plan(Side::A).is_fixed());
}

#[test]
fn a_plan_that_watches_the_foe_mixes_by_weight_and_faces_no_stronger_one() {
    let [thrust, parry]: [Allocation; 2] = ["1T", "1P"].map(|text| text.parse().unwrap());
    let plan = Plan::from_mixes("mix".into(), 1, 2, |_, other| {
        if other == 1 { vec![(thrust, 0.25), (parry, 0.75)] } else { vec![(parry, 1.0)] }
    });
    let against = |foe: &str| Duel::new(Rules::default(), plan.clone(), foe.parse().unwrap());
    assert!(
        against("2R").unwrap().play(&mut ScriptedDice::new([])).rounds == 0
            && against("3R").is_err()
    );
    // Two dice make the draw. A quarter of the way up is the first that is too high to thrust.
    let ending = scripted(&[(1 << 18) + 1, 1, 1 << 18, 1 << 20, 6], |dice| {
        against("1R").unwrap().play(dice)
    });
    assert_eq!((ending.fates[1], ending.rounds), (Fate::Dead, 2));
}

#[test]
fn a_word_is_no_plan_but_a_slip_is_a_bad_allocation() {
    let message = |text: &str| text.parse::<Plan>().unwrap_err().message().to_owned();
    assert!(["bold", "bravest", "3:3"].iter().all(|text| message(text) == "this is not a plan"));
    assert!(["TPR", "1T1P1R1X"].iter().all(|text| message(text) != "this is not a plan"));
    assert!(message("best:3").contains("worked out"));
}

#[test]
fn parries_that_cannot_fail_still_run_out() {
    assert_eq!(
        ending(Rules::builder().parry_on(1), "2T", "1P", &[6, 6, 1]),
        ([Fate::Standing, Fate::Dead], [2, 0], 1)
    );
    assert_eq!(
        ending(Rules::builder().parry_on(2), "1T", "1P", &[6, 1]),
        ([Fate::Standing, Fate::Dead], [1, 0], 1)
    );
    assert_eq!("1p,2t".parse::<Plan>().unwrap().to_string(), "2T0P0R,0T1P0R");
}

#[test]
fn yielding_counts_dice_lost_and_dice_behind() {
    use Fate::{Standing, Yielded};
    let fate = |rules: RulesBuilder, held, wounds| {
        rules.build().unwrap().after_round([9, 9], held, wounds).1[0]
    };
    let (at, behind) = (Rules::builder().yield_at(3), Rules::builder().yield_behind(3));
    assert_eq!([fate(at, [8, 9], [1, 0]), fate(at, [7, 9], [1, 0])], [Standing, Yielded]);
    assert_eq!(
        [fate(behind, [8, 9], [1, 0]), fate(behind, [7, 9], [1, 0]), fate(behind, [2, 9], [0, 1])],
        [Standing, Yielded, Standing]
    );
    let rules = at.yield_behind(2).thrust_on(3).build().unwrap();
    assert_eq!((rules.yield_at(), rules.yield_behind(), rules.thrust_on()), (Some(3), Some(2), 3));
}
