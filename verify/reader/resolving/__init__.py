"""From syntax trees and roles to terms with shapes, in the context that the document sets."""
