public int Route(Request request)
{
    if (request.IsCached) return request.Answer;
    int id = request.Id;
    return _rules.FindIndex(rule => rule.Id == id);
}
