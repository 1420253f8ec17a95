"""News in a workspace: articles, their companies and issues, and the decisions on those."""
