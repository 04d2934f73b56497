use certes_core::Budget;
use certes_core::shrink::irreducible;

#[test]
fn shrunk_sets_clash_and_finished_ones_spare_nothing() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..certes_testkit::rounds(2000) {
        let n = rng.usize(1..40);
        let cores: Vec<Vec<usize>> = (0..rng.usize(1..5))
            .map(|_| (0..rng.usize(0..6)).map(|_| rng.usize(..n)).collect())
            .collect();
        let clashes = |set: &[usize]| cores.iter().any(|c| c.iter().all(|m| set.contains(m)));
        let stopped = rng.bool();
        let budget = Budget::new().step_limit(if stopped { rng.u64(..20) } else { u64::MAX });
        let shrunk = irreducible((0..n).collect(), |set| budget.check().map(|()| clashes(set)));

        assert!(clashes(&shrunk.members) && shrunk.members.is_sorted());
        assert!(shrunk.irreducible || stopped);
        for spared in (0..shrunk.members.len()).filter(|_| shrunk.irreducible) {
            let mut rest = shrunk.members.clone();
            rest.remove(spared);
            assert!(!clashes(&rest));
        }
    }
}
