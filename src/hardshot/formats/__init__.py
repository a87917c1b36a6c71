"""Reading and writing labelled text, in the formats that users have."""
