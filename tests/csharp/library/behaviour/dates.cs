// Dates and lengths of time.
var date = new DateTime(2024, 2, 29, 15, 4, 5, 60);
foreach (string format in new[] { "", "d", "D", "f", "F", "g", "M", "o", "r", "s", "t", "T", "u", "y", "%d", "yy/M/d h:m:s tt",
                                  "ddd MMM yyyyy", "ss.FFF", "ss.F", "'a'\\d \"y\" K" })
    Console.WriteLine($"{format}: {date.ToString(format)}");
Console.WriteLine($"{date.AddYears(1):d} {date.AddMonths(-14):d} {date.AddDays(1.5)} {date.Date:o} {DateTime.UnixEpoch:o}");
Console.WriteLine($"{DateTime.MinValue} {DateTime.MaxValue:o} {DateTime.DaysInMonth(1900, 2)} {DateTime.IsLeapYear(2000)}");
for (DateTime day = DateTime.MinValue; day.Year < 9500; day = day.AddDays(146_096))
    Console.WriteLine($"{day:yyyy-MM-dd} {day.DayOfYear} {day.DayOfWeek} {day.GetHashCode()}");

TimeSpan age = date - new DateTime(2000, 1, 1);
foreach (TimeSpan span in new[] { age, -age, TimeSpan.Zero, TimeSpan.FromSeconds(90), TimeSpan.FromMinutes(0.123456), age / 7, TimeSpan.MinValue })
    Console.WriteLine($"{span} {span:g} {span:G} {span:d\\.hh\\:mm\\:ss\\.ff} {span.TotalHours} {span.Milliseconds}");
Console.WriteLine($"{age > TimeSpan.FromDays(1)} {age / TimeSpan.FromHours(1)} {date + age * 2} {new TimeSpan(1, 61, 0)}");
