use certes_vision::{Annotation, Grey, Ink, Picture, Point};

#[test]
fn sampling_interpolates_and_continues_the_edge() {
    let grey = Grey::with_stride(&[0, 100, 9, 200, 60], 2, 2, 3).unwrap();
    assert_eq!(grey.sample(0.5, 0.5), 90.0);
    assert_eq!(grey.sample(-5.0, 1e20), 200.0);
    assert_eq!(grey.crop(1, 1, 1, 1).unwrap().sample(0.3, 0.3), 60.0);
    assert_eq!(grey.halved().unwrap().grey().row(0), [90]);
}

#[test]
fn a_buffer_of_the_wrong_size_is_refused() {
    assert!(Grey::new(&[0; 12], 2, 2).is_err());
    assert!(Grey::new(&[], 0, 3).is_err());
    assert!(Grey::with_stride(&[0; 12], 2, 3, usize::MAX).is_err());
    assert!(Grey::new(&[0; 4], 2, 2).unwrap().crop(1, 0, 2, 1).is_err());
}

#[test]
fn marks_are_clipped_to_the_picture() {
    let mut annotation = Annotation::over(Grey::new(&[255; 81], 9, 9).unwrap());
    annotation.line(Point::new(-50.0, 4.0), Point::new(50.0, 4.0), 1.0, Ink::Green);
    let drawn = Picture::from_bytes(&annotation.to_png()).unwrap();
    assert!(drawn.grey().row(4).iter().all(|&level| level < 150));
    assert_eq!(drawn.grey().row(2), [255; 9]);
}
