/// The program's argument.
pub fn size(default: i64) -> i64 {
    std::env::args().nth(1).map_or(default, |text| text.parse().unwrap())
}
