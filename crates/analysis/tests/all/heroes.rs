use oddsmith_analysis::drama::{self, Economy, Policy};
use oddsmith_analysis::fight::{self, Fighter, Rules, Tactic};
use oddsmith_analysis::{Side, Trials};
use proptest::prelude::*;

use crate::seeded;

fn economies() -> impl Strategy<Value = Economy> {
    ("[1-5]k[1-3]( no-explode)?|2d6|5-\\(1k1\\)", 0..35_i64, 1..15_u32, 0..5_u32, 0..=4).prop_map(
        |(roll, tn, checks, start, award)| {
            Economy::new(roll.parse().unwrap(), tn)
                .unwrap()
                .with_checks(checks)
                .unwrap()
                .with_start(start)
                .unwrap()
                .with_award(f64::from(award) / 4.0)
                .unwrap()
        },
    )
}

fn policies() -> impl Strategy<Value = Policy> {
    prop_oneof![
        Just(Policy::Best),
        Just(Policy::Always),
        Just(Policy::Never),
        (0..20_u32).prop_map(Policy::Reach)
    ]
}

fn rate(economy: &Economy, policy: Policy) -> f64 {
    drama::exact(economy, policy).unwrap().success_rate
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn best_is_never_worse_and_more_dice_never_hurt(economy in economies(), other in policies()) {
        let best = rate(&economy, Policy::Best) + 1e-12;
        prop_assert!(best >= rate(&economy, other));
        prop_assert!(rate(&economy.clone().with_start(economy.start() + 1).unwrap(), Policy::Best) + 2e-12 >= best);
        prop_assert!(rate(&economy.clone().with_award(economy.award().midpoint(1.0)).unwrap(), Policy::Best) + 2e-12 >= best);
    }

    #[test]
    fn both_engines_agree_on_the_economy(economy in economies(), policy in policies()) {
        let (exact, simulated) = (drama::exact(&economy, policy).unwrap(), drama::simulate(&economy, policy, &Trials::new(20_000).unwrap()).unwrap());
        prop_assert!(simulated.success_rate.agrees_with(exact.success_rate) && simulated.all_passed.agrees_with(exact.all_passed));
        prop_assert!(simulated.mean_spent.agrees_with(exact.mean_spent) && simulated.mean_left.agrees_with(exact.mean_left));
        let earned = f64::from(economy.start()) + economy.award() * f64::from(economy.checks());
        prop_assert!((exact.mean_spent + exact.mean_left - earned).abs() < 1e-10);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn equal_fighters_win_equally_often(text in "wits=[1-5],panache=[1-4],defence=[0-2],parry_at=0\\.[1-9],tactic=(best|attack|parry|guard)(,firearm=4k2)?") {
        let (fighter, trials): (Fighter, _) = (text.parse().unwrap(), Trials::new(60_000).unwrap());
        let odds = fight::simulate(&fight::between(&Rules::default(), &fighter, &fighter, &trials).unwrap(), &trials).unwrap();
        prop_assert!(odds.a_wins.agrees_with(0.5) && odds.b_wins.agrees_with(0.5), "{odds:?}");
    }
}

#[test]
fn advice_matches_a_hand_calculation() {
    // With one die and two checks of 1k1 against 10, the die gains 0.9 × 0.6 = 0.54 if kept for the
    // last check. Spent now, it makes up 5 with chance 0.6, and 6 with only 0.5.
    let economy = Economy::new("1k1".parse().unwrap(), 10)
        .unwrap()
        .with_checks(2)
        .unwrap()
        .with_start(1)
        .unwrap();
    let advice: Vec<_> = drama::advice(&economy)
        .unwrap()
        .iter()
        .map(|advice| (advice.checks_left, advice.dice_held, advice.spend_within))
        .collect();
    assert_eq!(advice, [(2, 1, Some(5)), (1, 1, Some(9))]);
}

#[test]
fn certainty_in_the_economy_comes_from_the_rules() {
    let economy = |tn| Economy::new("d6".parse().unwrap(), tn).unwrap();
    assert_eq!(rate(&economy(2).with_award(1.0).unwrap(), Policy::Always), 1.0);
    assert_eq!(rate(&economy(7), Policy::Never), 0.0);
    assert!(
        drama::exact(&economy(6).with_checks(1000).unwrap(), Policy::Never).unwrap().all_passed
            > 0.0
    );
    let far = |tn, checks| {
        drama::exact(
            &Economy::new("1k1".parse().unwrap(), tn)
                .unwrap()
                .with_checks(checks)
                .unwrap()
                .with_start(1)
                .unwrap(),
            Policy::Always,
        )
        .unwrap()
    };
    let two_dice = oddsmith_analysis::roll::exact(&"2k2".parse().unwrap()).unwrap().at_least(1000);
    assert!(
        (far(1000, 1).success_rate / two_dice - 1.0).abs() < 1e-9 && far(400, 12).all_passed > 0.0
    );
    assert_eq!(
        [0.1, 1.0].map(|rate| drama::award_for(&economy(6), Policy::Never, rate).unwrap()),
        [Some(0.0), None]
    );
}

#[test]
fn the_best_tactic_is_the_best_reply_to_a_set_one() {
    let [a, b] = ["wits=5,parry_at=0.5".parse().unwrap(), "tactic=attack".parse().unwrap()];
    let fight = fight::between(&Rules::default(), &a, &b, &Trials::default()).unwrap();
    assert_eq!(
        Side::BOTH.map(|side| fight.tactics(side)),
        [[(Tactic::Guard, 1.0)], [(Tactic::Attack, 1.0)]]
    );
}

#[test]
fn a_tournament_shares_out_every_win() {
    let builds = fight::builds(&"defence=0".parse().unwrap(), 6, 1, 2).unwrap();
    let rates = crate::runner::same_everywhere(&Trials::new(2000).unwrap(), |trials| {
        fight::tournament(&Rules::default(), &builds, trials).unwrap()
    });
    assert!(
        (rates.iter().map(|rate| rate.value()).sum::<f64>() - 2.5).abs() < 1e-12
            && rates[0].trials() == 8000
    );
    assert_eq!(fight::builds(&Fighter::default(), 11, 1, 3).unwrap().len(), 45);
    assert!(
        fight::builds(&Fighter::default(), 5, 1, 3).is_err()
            && fight::builds(&Fighter::default(), 15, 1, 5).is_err()
    );
}
