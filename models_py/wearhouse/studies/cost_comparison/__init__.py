"""The study "Cost-Optimised Machine Learning Model Comparison for Predictive Maintenance".

Fold 0 stands for the final fit, which leaves no training asset out.
"""
