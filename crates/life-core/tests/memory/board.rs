//! A board never allocates.

use life_core::board::{Board, BoardRule};

#[test]
fn a_board_never_allocates() {
    let mut board: Board = "b2o$2o$bo!".parse().unwrap();
    let mut rule = BoardRule::new(&"B3-n/S23-a4i".parse().unwrap()).unwrap();
    let counted = allocation_counter::measure(|| {
        board.advance(50);
        board.step_with(&mut rule);
        for part in board.parts().flat_map(|part| part.orientations()) {
            std::hint::black_box(board.find(&part, &(part.halo() - part)).cells().count());
        }
    });
    assert_eq!(counted.count_total, 0);
}
