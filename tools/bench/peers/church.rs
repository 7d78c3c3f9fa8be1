// Church numerals: the set of functions that reach a call contains itself.
mod peer;
use std::rc::Rc;

type Step = Rc<dyn Fn(i64) -> i64>;
type Numeral = Rc<dyn Fn(Step) -> Step>;

fn zero() -> Numeral {
    Rc::new(|_| Rc::new(|x| x))
}
fn next(n: Numeral) -> Numeral {
    Rc::new(move |f| {
        let n = n.clone();
        Rc::new(move |x| f(n(f.clone())(x)))
    })
}
fn plus(m: Numeral, n: Numeral) -> Numeral {
    Rc::new(move |f| {
        let (m, n) = (m.clone(), n.clone());
        Rc::new(move |x| m(f.clone())(n(f.clone())(x)))
    })
}
fn times(m: Numeral, n: Numeral) -> Numeral {
    Rc::new(move |f| m(n(f)))
}
fn numeral(k: i64) -> Numeral {
    if k == 0 { zero() } else { next(numeral(k - 1)) }
}

fn main() {
    let mut sum = 1;
    for i in 0..peer::size(30_000) {
        let (a, b, step) = (numeral(8 + (i & 3)), numeral(5 + (sum & 3)), i & 63);
        sum = times(plus(a.clone(), b.clone()), times(a, b))(Rc::new(move |x| (x * 3 + step) & 0xfffff))(sum);
        sum = (sum + i) % 1_000_003;
    }
    println!("{sum}");
}
