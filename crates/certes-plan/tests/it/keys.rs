//! The forms in which a plan is taken away.

use certes_core::Budget;
use certes_plan::{SolveOptions, Table, solve};

use crate::report_of;

#[test]
fn a_dichotomous_key_halves_the_outcomes_of_a_test() {
    let tree = report_of(
        "h,leaf,bud\noak,lobed,x\n<ash>,pinnate,x\nelm,toothed,red\nlime,toothed,green\n",
    )
    .tree
    .unwrap();
    let key = "\
1a     leaf: lobed or pinnate ... 2
1b     leaf: toothed ............ 3

2a (1) leaf: lobed .............. => oak
2b     leaf: pinnate ............ => <ash>

3a (1) bud: green ............... => lime
3b     bud: red ................. => elm
";
    assert_eq!(tree.to_dichotomous_key(), key);
    let page = tree.to_html("Trees & <shrubs>", &[]);
    assert!(
        page.contains("<h1>Trees &amp; &lt;shrubs&gt;</h1>") && page.contains("<i>&lt;ash&gt;</i>")
    );
    assert_eq!(tree.mermaid_warning(), None);
}

#[test]
fn outcomes_that_lead_to_the_same_place_share_a_line() {
    let tree = report_of("h,t\nrare,a|b\nusual,c|d|e|f|g\n").tree.unwrap();
    assert_eq!(
        tree.to_key(),
        "1. t\n     a or b ........ => rare\n     (any other) ... => usual\n"
    );
}

#[test]
fn every_renderer_takes_a_plan_2000_deep_in_a_small_thread() {
    let tests = 2_000;
    let mut text = format!("h{}\n", (0..tests).map(|test| format!(",t{test}")).collect::<String>());
    for row in 0..=tests {
        text += &format!(
            "h{row}{}\n",
            (0..tests).map(|test| if test == row { ",x" } else { ",o" }).collect::<String>()
        );
    }
    let report =
        solve(&Table::parse(&text).unwrap(), &SolveOptions::new(), &Budget::new()).unwrap();
    assert!(report.proved);
    let render = move || {
        let tree = report.tree.as_ref().unwrap();
        let json = serde_json::to_string(&report).unwrap();
        for text in [
            tree.to_key(),
            tree.to_dichotomous_key(),
            tree.to_html("", &[]),
            tree.to_graphviz(),
            tree.to_mermaid(),
            json,
        ] {
            assert!(text.contains("h2000"));
        }
        assert!(tree.mermaid_warning().unwrap().contains("50,000"));
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(render).unwrap().join().unwrap();
}
