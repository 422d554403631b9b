"""Pictures, scans, recordings and transcripts. OCR and speech are slow, so they follow the first reading of a file."""
