// expect: exit 3 line 4 mentions InvalidOperationException
var jobs = new List<Action>();
jobs.Add(() => jobs.Add(null));
foreach (var job in jobs) job();
