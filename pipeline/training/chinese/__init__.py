"""The small model that reads xiangqi moves written in Chinese: `python -m training.chinese.train`."""
