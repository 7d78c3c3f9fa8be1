// How do I get the return value of every subscriber, and not only the last one's?
using System;
using System.Collections.Generic;
using System.Text;

public delegate bool Validator(string input, ref int score, out string reason);

public class Form
{
    public event Validator Validating;

    public string Submit(string input)
    {
        var report = new StringBuilder();
        int score = 0;
        bool last = Validating(input, ref score, out string why);
        report.AppendLine($"multicast: {last} ({why ?? "no reason"}), score {score}");

        foreach (Validator v in Validating.GetInvocationList())
        {
            if (!v.Invoke(input, ref score, out why))
                report.Append("  failed: ").Append(why).AppendLine();
        }
        return report.AppendFormat("{0} validators", Validating.GetInvocationList().Length).ToString();
    }
}

class Test
{
    static bool NotBlank(string s, ref int score, out string reason)
    {
        reason = string.IsNullOrWhiteSpace(s) ? "blank" : null;
        score += 1;
        return reason is null;
    }

    static void Main()
    {
        var form = new Form();
        int minLength = 8;
        form.Validating += (string s, ref int score, out string reason) =>
        {
            score += 10;
            reason = $"shorter than {minLength}";
            return s.Length >= minLength;
        };
        form.Validating += NotBlank;
        Console.WriteLine(form.Submit("hunter2"));
        minLength = 3;
        Console.WriteLine(form.Submit("hunter2"));
    }
}

// strategies: roslyn best
