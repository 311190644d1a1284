"""SRT, WebVTT and SBV."""
