from pipsight.scoring.advice.boxes import BoxAdviser as BigRollerAdviser

__all__ = ["BigRollerAdviser"]
