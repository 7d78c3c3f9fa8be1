// expect: exit 3 line 3 mentions 'stop'
var commands = new Dictionary<string, Action> { ["start"] = () => { } };
commands["stop"]();
