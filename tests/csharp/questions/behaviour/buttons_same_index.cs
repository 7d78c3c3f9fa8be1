// Why does every button report the same number?
using System;
using System.Collections.Generic;

namespace KeypadDemo
{
    public class Button
    {
        public string Text { get; set; }
        public object Tag { get; set; }
        public event EventHandler Click;

        public void PerformClick()
        {
            EventHandler handler = Click;
            if (handler != null)
            {
                handler(this, EventArgs.Empty);
            }
        }
    }

    internal class Program
    {
        private static void Main(string[] args)
        {
            List<Button> buttons = new List<Button>();
            for (int i = 0; i < 3; i++)
            {
                Button b = new Button() { Text = "Button " + i.ToString(), Tag = i };
                b.Click += delegate { Console.WriteLine("captured: " + i); };
                b.Click += new EventHandler(OnClick);
                b.Click += delegate(object sender, EventArgs e) { Console.WriteLine(String.Format("{0} has tag {1}", b.Text, (int)b.Tag)); };
                buttons.Add(b);
            }

            buttons.ForEach(x => x.PerformClick());
            Console.WriteLine("Press any key to exit...");
        }

        private static void OnClick(object sender, EventArgs e)
        {
            var button = sender as Button;
            if (button == null) return;
            Console.WriteLine("sender: {0}", Convert.ToInt32(button.Tag));
        }
    }
}

// strategies: roslyn best
