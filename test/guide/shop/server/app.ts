import express from 'express';
import { placeOrder } from './orders';

function requireLogin(request, response, next) {
  if (!request.headers.authorization) return response.sendStatus(401);
  next();
}

function createOrder(request, response) {
  response.json(placeOrder(request.body.item));
}

const app = express();
app.use('/api', requireLogin);
app.post('/api/orders', createOrder);
app.listen(3000);
