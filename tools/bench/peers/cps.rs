// Takeuchi's function in continuation-passing style: the stack lives in closures.
mod peer;
use std::rc::Rc;

fn tak(x: i64, y: i64, z: i64, k: Rc<dyn Fn(i64) -> i64>) -> i64 {
    if y >= x {
        return k(z);
    }
    tak(x - 1, y, z, Rc::new(move |a| {
        let k = k.clone();
        tak(y - 1, z, x, Rc::new(move |b| {
            let k = k.clone();
            tak(z - 1, x, y, Rc::new(move |c| tak(a, b, c, k.clone())))
        }))
    }))
}

fn main() {
    let mut sum = 0;
    for i in 0..peer::size(30_000) {
        sum = tak(12 + (i & 1), 8, 4 + (sum & 1), Rc::new(move |r| (sum * 7 + r + i) & 0xfffff));
    }
    println!("{sum}");
}
