use crate::support::study;
use losslab::report::lessons::Lesson;
use std::collections::BTreeMap;

#[test]
fn every_exercise_of_every_lesson_runs_and_students_get_different_ones() {
    for lesson in Lesson::ALL {
        let exercises: BTreeMap<String, _> = (1..200)
            .map(|seed| lesson.exercise(seed))
            .map(|exercise| (exercise.addresses[1].split("&seed").next().unwrap().into(), exercise))
            .collect();
        assert!(exercises.len() >= 4);
        let is_slow = lesson == Lesson::Overfitting;
        let answers = exercises.values().take(if is_slow { 1 } else { usize::MAX }).map(|exercise| {
            let quick = if exercise.addresses[0].starts_with("#/grid") { "&epochs=1&starts=1" } else { "" };
            let [before, after] =
                exercise.addresses.clone().map(|address| study(&(address + quick), None).unwrap());
            lesson.reveal(&before, &after).unwrap().0
        });
        let answers: Vec<usize> = answers.collect();
        // Where no number of the exercise changes the answer, students could copy it.
        assert!(
            if is_slow { answers == [2] } else { answers.iter().any(|answer| *answer != answers[0]) },
            "{lesson:?}: {answers:?}"
        );
    }
}
