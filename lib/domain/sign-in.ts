export const LOGIN_FAILED = 'Usuario o contraseña incorrectos';
export const PASSWORD_MIN_LENGTH = 8;

export const DEAD_INVITATION = 'La invitación venció, fue anulada o ya se usó. Pide una nueva a tu administrador.';

export const ROLE_LABELS = { member: 'Analista', admin: 'Administrador' };

export const DEAD_RESET = 'El enlace venció, ya se usó o fue reemplazado por otro. Pide uno nuevo a tu administrador.';

/** The login form knows by these words that it must ask for the code. */
export const CODE_NEEDED = 'Ingresa el código de tu aplicación de autenticación, o uno de recuperación.';

export const KEY_SCOPE_LABELS = { read: 'Solo leer', write: 'Leer y modificar' };
