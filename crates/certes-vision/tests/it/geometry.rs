use certes_vision::{Annotation, Grey, Ink, NormalEquations, Picture, Point, Rgb, Sampler};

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

#[test]
fn every_way_of_sampling_agrees() {
    for (width, height) in [(1, 1), (1, 5), (6, 1), (2, 2), (9, 7)] {
        let bytes: Vec<u8> = (0..3 * width * height).map(|i| (i * i * 37 % 251) as u8).collect();
        let rgb = Rgb::new(&bytes, width, height).unwrap();
        for (channel, sampler) in Sampler::channels(rgb).into_iter().enumerate() {
            let last = rgb.row(height - 1).last().unwrap()[channel];
            assert_eq!(sampler.at((width - 1) as f32, (height - 1) as f32), f32::from(last));
            for (first, count) in [(Point::new(-2.0, -1.0), 40), (Point::new(0.5, 0.25), 12)] {
                let (step, mut line) = (Point::new(0.375, 0.25), vec![0.0; count]);
                sampler.line(first, step, &mut line);
                for (index, level) in line.into_iter().enumerate() {
                    let Point { x, y } = first + step * index as f32;
                    let grid = sampler.grid([x].into_iter(), [y].into_iter());
                    assert_eq!(
                        [level, sampler.points([[x, y]])[0], grid[0]],
                        [sampler.at(x, y); 3]
                    );
                }
            }
        }
    }
}

#[test]
fn least_squares_finds_a_line() {
    let mut equations = NormalEquations::default();
    for (x, y) in [(0.0, 0.0), (0.0, 2.0), (2.0, 5.0)] {
        equations.add(&[1.0, x, 0.0], y);
    }
    let [offset, slope, undetermined] = equations.solve();
    assert!((offset - 1.0).abs() < 1e-5 && (slope - 2.0).abs() < 1e-5 && undetermined == 0.0);
}
