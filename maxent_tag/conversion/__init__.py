"""From the analysis of a treebank to the school scheme: words, tags, trees and roles, by rule."""
