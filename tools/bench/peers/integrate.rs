// Numerical calculus with functions as values: a triple integral of a derivative, in floats.
mod peer;
use std::rc::Rc;

type Curve = Rc<dyn Fn(f64) -> f64>;

fn integral(f: Curve, low: f64, high: f64, steps: i64) -> f64 {
    let width = (high - low) / steps as f64;
    let mut sum = 0.0;
    for i in 0..steps {
        sum += f(low + (i as f64 + 0.5) * width);
    }
    sum * width
}

fn derivative(f: Curve, h: f64) -> Curve {
    Rc::new(move |x| (f(x + h) - f(x - h)) * (0.5 / h))
}
fn compose(f: Curve, g: Curve) -> Curve {
    Rc::new(move |x| f(g(x)))
}

fn main() {
    let steps = peer::size(1600);
    let volume = integral(Rc::new(move |x| integral(Rc::new(move |y| {
        let slope = derivative(compose(Rc::new(move |t| t * t + x), Rc::new(move |z| z * y + 1.0)), 0.001);
        integral(slope, 0.0, x + y, 8)
    }), 0.0, 1.0, steps)), 0.0, 2.0, steps);
    println!("{}", (volume * 1e12) as i64);
}
