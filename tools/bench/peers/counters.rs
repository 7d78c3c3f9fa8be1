// Closures that outlive their maker and share mutable state with it.
mod peer;
use std::{cell::Cell, rc::Rc};

fn counter(start: i64, step: i64) -> Rc<dyn Fn() -> i64> {
    let count = Rc::new(Cell::new(start));
    Rc::new(move || {
        count.set((count.get() + step) & 0xffff);
        count.get()
    })
}

fn main() {
    let mut slots = vec![counter(0, 1); 1024];
    let mut sum = 0;
    for i in 0..peer::size(30_000_000) as usize {
        slots[(i * 7) & 1023] = counter(sum & 255, i as i64 & 15);
        sum = (sum + slots[i & 1023]() + slots[(i * 3) & 1023]()) & 0xfffff;
    }
    println!("{sum}");
}
