export const LOGIN_FAILED = 'Usuario o contraseña incorrectos';
export const PASSWORD_MIN_LENGTH = 8;

export const DEAD_INVITATION = 'La invitación venció, fue anulada o ya se usó. Pide una nueva a tu administrador.';

export const ROLE_LABELS = { member: 'Analista', admin: 'Administrador' };
