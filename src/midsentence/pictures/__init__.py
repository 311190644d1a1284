"""Pictures of results, for the web page and for notebooks. They are drawn from plain data, such as the JSON form."""
