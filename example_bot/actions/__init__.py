"""The custom actions of the restaurant finder."""
