"""Has Cycles bake what fixed-function passes cannot say: materials, and light."""
